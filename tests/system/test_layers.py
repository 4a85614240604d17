"""The folders of jobmart/ show the flow: each part imports only those that come after it."""

import ast

from harness import ROOT

LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__", "demo", "notebook"},
    {"statements"},
    {"report", "charts"},
    {"opening"},
    {"lake"},
    {"warehouse"},
    {"pipeline"},
    {"helpers", "sharing"},
    {"store"},
    {"settings", "settings_validation", "months"},
    {"errors"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def modules():
    for path in sorted((ROOT / "jobmart").rglob("*.py")):
        name = path.relative_to(ROOT / "jobmart")
        yield name, name.parts[0].removesuffix(".py"), list(ast.walk(ast.parse(path.read_bytes())))


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + each.name).split(".") for each in node.names)


def test_imports_go_one_way():
    upwards = [
        f"{name} imports {'.'.join(target)}"
        for name, part, nodes in modules()
        for target in imported(nodes)
        if target[0] == "jobmart" and DEPTH.get(target[1], DEPTH["__init__"]) < DEPTH[part]
    ]
    assert upwards == []


def test_only_the_command_line_knows_click_and_the_pipeline_prints_nothing():
    for name, part, nodes in modules():
        assert part == "cli" or not {"click", "rich"} & {target[0] for target in imported(nodes)}, name
        assert part != "pipeline" or "print" not in {node.id for node in nodes if isinstance(node, ast.Name)}, name
