"""The size of site-packages and the programs after a plain `pip install`, without pip and setuptools."""

from perf.installs import install, megabytes_by_package
from perf.measuring import Result

LIMIT = 200


def run(workspace):
    megabytes = megabytes_by_package(install("wheel", workspace.folder / "install"))
    for name in sorted(megabytes, key=megabytes.get, reverse=True)[:10]:
        print(f"{name}: {megabytes[name]:.1f} MB")
    total = sum(megabytes.values())
    yield Result("A plain install", f"{total:.0f} MB", f"{LIMIT} MB or less", total <= LIMIT)
