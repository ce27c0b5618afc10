"""The lock holds all that the course imports, with a wheel wherever it says that it runs."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import canonicalize_name, parse_wheel_filename

ROOT = Path(__file__).parents[1]
LOCK = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]


def linux(machine):
    versions = [f"_2_{minor}" for minor in range(5, 29)] + ["1", "2010", "2014"]
    return "linux", "Linux", machine, [f"manylinux{version}_{machine}" for version in versions]


SYSTEMS = {
    "Linux": linux("x86_64"),
    "Linux on Arm": linux("aarch64"),
    "Windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
    "Mac": ("darwin", "Darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    "Intel Mac": ("darwin", "Darwin", "x86_64", list(tags.mac_platforms((14, 0), "x86_64"))),
}


def installed(environment, extras):
    """The packages that the course brings there, by following the lock's markers."""
    found, seen, waiting = {}, set(), [{"name": "reco-helpers", "extra": extras}]
    while waiting:
        wanted = waiting.pop()
        if str(wanted) in seen:
            continue
        seen.add(str(wanted))
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(environment):
            continue
        named = [each for each in LOCK if each["name"] == wanted["name"]]
        [package] = [each for each in named if wanted.get("version") in (None, each["version"])]
        found[package["name"]] = package
        waiting += package.get("dependencies", [])
        for extra in wanted.get("extra", []):
            waiting += package["optional-dependencies"][extra]
    return found.values()


def has_wheel(package, accepted):
    names = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
    return any(parse_wheel_filename(name)[3] & accepted for name in names)


@pytest.mark.parametrize("minor", range(11, 16), ids="3.{}".format)
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_needs_a_compiler(system, minor):
    platform, name, machine, platforms = SYSTEMS[system]
    environment = {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": platform,
        "platform_system": name,
        "platform_machine": machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.9",
    }
    accepted = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    packages = installed(environment, ["test"])
    lacking = [each["name"] for each in packages if not has_wheel(each, accepted)]
    assert lacking == ["reco-helpers"]  # the course itself, which is plain Python


def test_a_learners_install_has_all_that_the_package_and_the_lessons_import():
    imported = set()
    for path in [*ROOT.glob("reco_helpers/**/*.py"), *ROOT.glob("notebooks/source/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    learners = {package["name"] for package in installed({}, [])}
    provided = {
        module
        for module, names in packages_distributions().items()
        if learners & set(map(canonicalize_name, names))
    }
    missing = imported - provided - sys.stdlib_module_names - {"reco_helpers"}
    assert missing <= {"pyarrow"}  # only for Parquet files, where a message asks for it
