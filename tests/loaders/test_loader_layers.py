"""Each folder of the loaders uses only those listed after it, and none uses `jobmart`."""

import ast

import pytest

from harness import ROOT
from jobmart_loaders import FORMATS

PACKAGE = ROOT / "loaders/jobmart_loaders"
LAYERS = ["landing", "raw", "schedulers", "site_files", "remote", "text", "declared_settings", "errors"]


def imports_of(path):
    """Whole dotted names, also of imports inside functions."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which this test cannot follow"
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_every_folder_has_its_place():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == {
        *LAYERS,
        "__init__",
    }


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_uses_only_those_after_it(layer):
    allowed = tuple(f"jobmart_loaders.{each}." for each in LAYERS[LAYERS.index(layer) :])
    paths = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    ours = [(path.name, name) for path in paths for name in imports_of(path) if name.startswith("jobmart")]
    assert [(file, name) for file, name in ours if not name.startswith(allowed)] == []


@pytest.mark.parametrize("scheduler", FORMATS)
def test_a_scheduler_uses_no_other(scheduler):
    others = tuple(f"jobmart_loaders.schedulers.{each}." for each in {*FORMATS, "registry"} - {scheduler})
    names = [name for path in PACKAGE.glob(f"schedulers/{scheduler}/*.py") for name in imports_of(path)]
    assert names != []
    assert [name for name in names if name.startswith(others)] == []
