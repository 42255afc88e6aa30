"""Imports point one way: model, fitting, scene, views, and only then the web."""

import ast
import sys
from pathlib import Path

import pytest

CORE = Path(__file__).parent.parent / "mlr_core"
ALLOWED = {
    "model": {"numpy"},
    "fitting": {"numpy", "mlr_core.model"},
    "scene": {"numpy", "msgspec", "mlr_core", "mlr_core.model", "mlr_core.fitting"},
    "lessons": {"numpy", "msgspec", "mlr_core", "mlr_core.scene"},
    "views": {
        "mlr_core.lessons",
        "numpy",
        "msgspec",
        "contourpy",
        "mlr_core",
        "mlr_core.model",
        "mlr_core.fitting",
        "mlr_core.scene",
    },
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in [node.module] if hasattr(node, "module") else [a.name for a in node.names]:
                parts = name.split(".")
                yield ".".join(parts[:2]) if parts[0] == "mlr_core" else parts[0]


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_imports_only_what_lies_below_it(layer):
    used = {name for path in (CORE / layer).rglob("*.py") for name in imports_of(path)}
    assert "numpy" in used
    assert used - sys.stdlib_module_names - {f"mlr_core.{layer}"} <= ALLOWED[layer]
