"""A month's or a year's report: one page that needs nothing beside it."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jobmart import charts
from jobmart.report import pictures, summary, words
from jobmart.report.figures import Figures
from jobmart.report.hierarchy import Hierarchy
from jobmart.report.people import People
from jobmart.report.planning import planning_rows
from jobmart.report.printable import printable

_CHART_SHAPES = {"wide": (780, 8), "narrow": (343, 3)}


def report(figures: Figures) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= words.FILTERS | {"drawn": _drawn}
    environment.globals |= {
        "figures": figures,
        "period": figures.period,
        "people": People(figures),
        "hierarchy": Hierarchy(figures),
        "pictures": pictures,
        "planning_rows": planning_rows,
        "summary": summary,
        "words": words,
    }
    return printable(environment.get_template("page.html").render())


def _drawn(chart: charts.Chart) -> Markup:
    """Twice, because a wide chart's text cannot be read once it is shrunk to a phone. Vega escapes the names."""
    versions = {}
    for name, (width, legend_columns) in _CHART_SHAPES.items():
        fitted = chart.properties(
            width=width,
            autosize={"type": "fit-x", "contains": "padding"},
            # The reader's font can be wider than the one that the labels were measured in.
            padding={"left": 14, "top": 4, "right": 14, "bottom": 0},
        )
        fitted.config.legend.columns = legend_columns
        versions[name] = charts.svg(fitted)
    return Markup("".join(f'<div class="{name}">{each}</div>' for name, each in versions.items()))
