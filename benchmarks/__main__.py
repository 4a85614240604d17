"""Run some of the benchmarks. Every load's totals are held against the simulation's own."""

import tempfile
from pathlib import Path

import click

from benchmarks.bench import Bench
from benchmarks.scenarios import SCENARIOS


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--keep-in", type=click.Path(file_okay=False, path_type=Path), help="Keep the simulated logs here.")
def main(scenarios: tuple[str, ...], keep_in: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        logs = (keep_in or Path(name)).absolute()
        logs.mkdir(parents=True, exist_ok=True)
        # Only the first build on a machine parses the dbt project.
        first = Bench(logs, Path(name)).site("first", "none").run("build")
        click.echo(f"An empty warehouse, with dbt's parse if it was not cached: {first.seconds:.1f} s")
        for scenario in scenarios or ("million", "files", "parsing", "slurm2sql", "ten-million-sge"):
            with tempfile.TemporaryDirectory(dir=logs) as scratch:
                for figure in SCENARIOS[scenario](Bench(logs, Path(scratch))):
                    ratio = f"{figure.ratio:.2f}x" if figure.ratio else ""
                    target = f"  [target {figure.target}]" if figure.target else ""
                    click.echo(f"{figure.work:56} {figure.measured:42} {ratio:>9} {figure.against}{target}")


main()
