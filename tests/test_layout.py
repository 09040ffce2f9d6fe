"""Imports point one way, and the wheel works by itself."""

import ast
import shutil
import zipfile

import pytest

from copygec import Corrector, __version__
from copygec.training.resuming import saved_settings

PIP, OFFLINE = ("python", "-m", "pip"), ("--no-deps", "--no-index")

# A part may import those on earlier lines. docs/method.md describes them.
LAYERS = [
    "errors",
    "text",
    "grammar scoring network",
    "store",
    "training.flags training.noise training.prepared",  # What a task reads.
    "plugin",
    "correction",
    "documents training",
    "output",
    "classroom server research",
    "models",
    "cli",
    "m2score __main__",
]
DEPTH = {part: depth for depth, line in enumerate(LAYERS) for part in line.split()}
MAY_IMPORT = {
    "fairseq": {"plugin", "research", "correction/search/beam.py"},
    "torch": {"plugin", "research", "network", "store", "correction", "training"},
}


def part_of(names):
    return ".".join(names[:2]) if ".".join(names[:2]) in DEPTH else names[0]


def imports(root):
    """The file, its part, and the names in each module that it imports, by a statement or by a string."""
    for path in (root / "copygec").rglob("*.py"):
        file = path.relative_to(root / "copygec")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            modules = []
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                modules = [prefix + alias.name for alias in node.names]
            elif isinstance(node, ast.Constant) and str(node.value).startswith("copygec."):
                modules = [node.value]
            # The package's own __init__ is the public door to every part.
            for module in modules if file.as_posix() != "__init__.py" else ():
                yield file.as_posix(), part_of(file.with_suffix("").parts), f"{module}.".split(".")


def test_imports_point_one_way(root):
    upward = [
        f"{file} imports {other}"
        for file, part, (top, *names) in imports(root)
        if top == "copygec" and (other := part_of(names)) != part and DEPTH.get(other, -1) >= DEPTH[part]
    ]
    assert upward == []


@pytest.mark.parametrize("library", MAY_IMPORT)
def test_a_heavy_library_stays_in_its_own_parts(root, library):
    users = {(file, part) for file, part, names in imports(root) if names[0] == library}
    assert [file for file, part in users if MAY_IMPORT[library].isdisjoint((file, part))] == []


@pytest.fixture(scope="module")
def wheel(run, root, tmp_path_factory):
    """It is built beside `source`, a copy of the checkout."""
    source = tmp_path_factory.mktemp("wheel") / "source"
    for folder in "copygec", "checkpoints":
        shutil.copytree(root / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in "pyproject.toml", "setup.py", "README.md", "LICENSE":
        shutil.copy(root / name, source)
    run(*PIP, "wheel", *OFFLINE, "--no-build-isolation", "-w", source.parent, source)
    (built,) = source.parent.glob("*.whl")
    return built


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_the_package_and_the_models(wheel):
    source = wheel.with_name("source")
    wanted = {
        prefix + path.relative_to(source).as_posix()
        for folder, prefix in (("copygec", ""), ("checkpoints", "copygec/"))
        for path in (source / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    assert wheel.name.startswith(f"copygec-{__version__}-")


@pytest.mark.slow
def test_the_installed_wheel_trains_by_a_shipped_recipe(wheel, run, sample_data, tmp_path):
    site, out = tmp_path / "site", tmp_path / "out"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, wheel)
    run(
        site / "bin/copygec",
        "train",
        "tiny",
        sample_data,
        "-o",
        out,
        "--",
        "--max-update=1",
        PYTHONPATH=str(site),
    )
    assert saved_settings(out / "finetuned/checkpoint_last.pt")["user_dir"] == str(site / "copygec")
    assert Corrector.load(out / "model", threshold=1).correct("你好。").target == "你好。"
