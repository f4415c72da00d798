"""The size of site-packages and the programs after a plain `pip install`, without pip and setuptools."""

from importlib.metadata import distributions

from perf.installs import install
from perf.measuring import Result

LIMIT = 200


def run(workspace):
    (packages,) = install("wheel", workspace.folder / "install").glob("lib/*/site-packages")
    megabytes = {
        package.name: sum(file.locate().stat().st_size for file in package.files) / 1e6
        for package in distributions(path=[str(packages)])
    }
    for name in sorted(megabytes, key=megabytes.get, reverse=True)[:10]:
        print(f"{name}: {megabytes[name]:.1f} MB")
    total = sum(megabytes.values())
    yield Result("A plain install", f"{total:.0f} MB", f"{LIMIT} MB or less", total <= LIMIT)
