"""A month's report: one page that needs nothing beside it."""

from datetime import date
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from jobmart import charts
from jobmart.report import words
from jobmart.report.figures import Month
from jobmart.report.logs import Logs
from jobmart.report.printable import printable
from jobmart.warehouse import Warehouse

_CHART_SHAPES = {"wide": (780, 8), "narrow": (343, 3)}


def report(warehouse: Warehouse, logs: Logs, month: date, department: str | None = None) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= words.FILTERS | {"drawn": _drawn}
    folder = files(__package__)
    page = environment.from_string((folder / "page.html").read_text(encoding="utf-8"))
    style = Markup((folder / "page.css").read_text(encoding="utf-8"))
    figures = Month(warehouse, logs, month, department)
    figures.check()
    return printable(page.render(month=figures, style=style))


def _drawn(chart: charts.Chart) -> Markup:
    """Twice, because a wide chart's text cannot be read once it is shrunk to a phone. Vega escapes the names."""
    versions = {}
    for name, (width, legend_columns) in _CHART_SHAPES.items():
        fitted = chart.properties(
            width=width,
            autosize={"type": "fit-x", "contains": "padding"},
            padding={"left": 0, "top": 4, "right": 14, "bottom": 0},
        )
        fitted.config.legend.columns = legend_columns
        versions[name] = charts.svg(fitted)
    return Markup("".join(f'<div class="{name}">{each}</div>' for name, each in versions.items()))
