"""jobmart job"""

import click

from jobmart.cli.options import format_option, with_warehouse_or_lake
from jobmart.cli.output import print_rows
from jobmart.cli.story import tell
from jobmart.opening import opened
from jobmart.settings import Settings


@click.command(short_help="Tell one job's story.")
@click.argument("job_id", metavar="ID")
@click.option("--cluster", metavar="NAME", help="The cluster, if several have a job with this id.")
@click.option("--submitted", metavar="DATE", help="The day or time of submission, if the id was used again.")
@format_option
@with_warehouse_or_lake
def job(settings: Settings, job_id: str, cluster: str | None, submitted: str | None, output_format: str) -> None:
    """Tell one job's story: who ran it, why it waited, what it asked for and used, how it ended and what it cost.

    Give the ID as the scheduler prints it. The id of an array sums up its tasks. CSV and JSON have a row for each run.

    \b
    Examples:
      jobmart job 8_3
      jobmart job '8[3].server' --cluster north
    """
    runs = opened(settings).job(job_id, cluster, submitted=submitted)
    if output_format == "table":
        tell(runs)
    else:
        print_rows(runs.columns, runs.iter_rows(), output_format)
