"""Imports point one way, and the wheel holds every file."""

import ast
import shutil
import zipfile

import pytest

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


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_the_package_and_the_models(run, root, tmp_path):
    source, wanted = tmp_path / "source", set()
    for folder, prefix in ("copygec", ""), ("checkpoints", "copygec/"):
        shutil.copytree(root / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        wanted |= {prefix + path.relative_to(source).as_posix() for path in files}
    for name in "pyproject.toml", "setup.py", "README.md", "LICENSE":
        shutil.copy(root / name, source)
    run(
        "python",
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "-w",
        tmp_path,
        source,
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
