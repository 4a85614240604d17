"""Every helper, in the order in which `jobmart --help` lists their commands."""

from jobmart.helpers.advice import ADVICE
from jobmart.helpers.allocations import ALLOCATIONS
from jobmart.helpers.charges import CHARGED_RUNS, CHARGES
from jobmart.helpers.coverage import COVERAGE
from jobmart.helpers.efficiency import EFFICIENCY
from jobmart.helpers.energy import ENERGY
from jobmart.helpers.expected_wait import EXPECTED_WAIT
from jobmart.helpers.failures import FAILURES
from jobmart.helpers.idle import IDLE
from jobmart.helpers.job import JOB
from jobmart.helpers.jobs import JOBS
from jobmart.helpers.price_trial import PRICE_TRIAL
from jobmart.helpers.replay import REPLAY
from jobmart.helpers.statement_lines import STATEMENT_LINES
from jobmart.helpers.timeline import TIMELINE
from jobmart.helpers.usage import USAGE
from jobmart.helpers.utilization import UTILIZATION
from jobmart.helpers.waits import WAITS

WITH_COMMANDS = (
    JOBS, USAGE, UTILIZATION, TIMELINE, WAITS, EFFICIENCY, FAILURES, ADVICE, ENERGY, COVERAGE, CHARGES, ALLOCATIONS,
    IDLE, REPLAY, EXPECTED_WAIT,
)  # fmt: skip
HELPERS = {each.name: each for each in (*WITH_COMMANDS, JOB, CHARGED_RUNS, PRICE_TRIAL, STATEMENT_LINES)}
