"""Every helper, in the order in which `jobmart --help` lists their commands."""

from jobmart.helpers.charges import CHARGED_RUNS, CHARGES
from jobmart.helpers.coverage import COVERAGE
from jobmart.helpers.efficiency import EFFICIENCY
from jobmart.helpers.failures import FAILURES
from jobmart.helpers.timeline import TIMELINE
from jobmart.helpers.usage import USAGE
from jobmart.helpers.utilization import UTILIZATION
from jobmart.helpers.waits import WAITS

WITH_COMMANDS = (USAGE, UTILIZATION, TIMELINE, WAITS, EFFICIENCY, FAILURES, COVERAGE, CHARGES)
HELPERS = {each.name: each for each in (*WITH_COMMANDS, CHARGED_RUNS)}
