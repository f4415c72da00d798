"""The catalogues and builds that the measurements of one run share."""

from perf.catalogue import write_catalogue
from perf.measuring import KG, measure


class Workspace:
    """`folder` is temporary, and any measurement may write in it."""

    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick
        self._build_costs = {}

    def size(self, *, quick, full):
        return quick if self.quick else full

    def records(self, count, form="pages"):
        """A folder of invented records: Markdown `pages`, or JSON `envelopes`."""
        folder = self.folder / f"{form}-{count}"
        if not folder.exists():
            write_catalogue(count, folder, form)
        return folder

    def build_cost(self, count):
        """The Cost of `kg build` on those records."""
        if count not in self._build_costs:
            command = KG, "build", self.records(count), "-o", self.folder / f"build-{count}"
            self._build_costs[count] = measure(*command, runs=7 if count <= 1000 and not self.quick else 1)
        return self._build_costs[count]

    def built(self, count):
        """The build folder of those records."""
        self.build_cost(count)
        return self.folder / f"build-{count}"
