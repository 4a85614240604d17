"""The jobmart command."""

import errno
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import MutableMapping
from tempfile import gettempdir
from typing import Any

import click
import duckdb

from jobmart.cli.backup import backup
from jobmart.cli.build import build, check
from jobmart.cli.close_month import close_month
from jobmart.cli.dashboards import dashboards
from jobmart.cli.demo import demo
from jobmart.cli.export_swf import export_swf
from jobmart.cli.fetch import exporter, fetch
from jobmart.cli.load import load
from jobmart.cli.output import complain
from jobmart.cli.project import docs, init
from jobmart.cli.report import report
from jobmart.cli.share import export, publish
from jobmart.cli.statement import statement
from jobmart.cli.status import rejects, status
from jobmart.cli.unload import unload
from jobmart.errors import ArgumentError, UnknownNameWarning
from jobmart.settings import SettingsError
from jobmart_loaders import JobmartError

_RUN_AGAIN = "Nothing is left half stored: run the command again to finish."


class _Commands(click.Group):
    """The helpers' commands are made only when they may be meant, so that a load does not wait for polars."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or self.all_commands().get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.all_commands())

    def all_commands(self) -> MutableMapping[str, click.Command]:
        from jobmart.cli.helpers import HELPER_COMMANDS

        others = [each for each in self.commands.values() if each not in HELPER_COMMANDS]
        place = others.index(close_month)
        self.commands = {str(each.name): each for each in (*others[:place], *HELPER_COMMANDS, *others[place:])}
        return self.commands

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever a user can mend is a message, not a traceback."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # cron's locale may not spell every name.
        gc.set_threshold(100_000)  # Parsing makes millions of objects and no cycles.
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: complain("warning", str(message))
                warnings.simplefilter("error", UnknownNameWarning)
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when `head` has seen enough.
        except (Exception, KeyboardInterrupt) as error:
            if _was_interrupted(error):
                complain("error", f"interrupted. {_RUN_AGAIN}")
                ctx.exit(128 + signal.SIGINT)
            if not isinstance(error, JobmartError | duckdb.Error | OSError):
                raise
            complain("error", str(error))
            if any(os.strerror(number) in str(error) for number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
                complain("error", f"a disk is full: the warehouse's, the output's or {gettempdir()}. {_RUN_AGAIN}")
            ctx.exit(2 if isinstance(error, SettingsError | ArgumentError) else 1)


def _was_interrupted(error: BaseException | None) -> bool:
    """DuckDB turns Ctrl-C into errors of its own."""
    if isinstance(error, KeyboardInterrupt | duckdb.InterruptException):
        return True
    return error is not None and (str(error) == "Query interrupted" or _was_interrupted(error.__context__))


@click.group(
    cls=_Commands,
    commands=[
        load,
        fetch,
        build,
        check,
        close_month,
        statement,
        report,
        publish,
        dashboards,
        export,
        export_swf,
        status,
        rejects,
        unload,
        backup,
        init,
        docs,
        exporter,
        demo,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="jobmart")
def main() -> None:
    """Turn cluster accounting logs into a DuckDB star schema.

    \b
    Start with:
      jobmart load /path/to/accounting --cluster NAME
      jobmart usage --by user --period month
    """
