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
    "correction",
    "documents training",
    "output plugin",
    "classroom server research",
    "models",
    "cli",
    "m2score __main__",
]
DEPTH = {part: depth for depth, line in enumerate(LAYERS) for part in line.split()}
MAY_IMPORT = {
    "fairseq": {"plugin", "research"},
    "torch": {"plugin", "research", "network", "store", "correction", "training"},
}
# --beam is fairseq's search, so these two are correction's door to the plugin.
DOOR = {"correction/search/beam.py", "correction/search/quiet_import.py"}


def imports(root):
    """The file, its part, and the first two names of each module that it imports."""
    for path in (root / "copygec").rglob("*.py"):
        file = path.relative_to(root / "copygec")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    top, second, *_ = f"{prefix}{alias.name}.".split(".")
                    if file.as_posix() not in {"__init__.py", *DOOR}:
                        yield file.as_posix(), file.parts[0].removesuffix(".py"), top, second


def test_imports_point_one_way(root):
    upward = [
        f"{file} imports {other}"
        for file, part, top, other in imports(root)
        if top == "copygec" and other != part and DEPTH.get(other, -1) >= DEPTH[part]
    ]
    assert upward == []


@pytest.mark.parametrize("library", MAY_IMPORT)
def test_a_heavy_library_stays_in_its_own_parts(root, library):
    assert [
        file for file, part, top, _ in imports(root) if top == library and part not in MAY_IMPORT[library]
    ] == []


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
