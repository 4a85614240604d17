"""Errors in what was asked for."""

import inspect
import warnings
from collections.abc import Collection
from difflib import get_close_matches

from jobmart_loaders import JobmartError


class ArgumentError(JobmartError, ValueError):
    """An argument that a helper or command cannot take."""


class MissingSiteFileError(JobmartError):
    """The answer needs a site file that was never loaded."""


class IncompleteChargesWarning(UserWarning):
    """Some usage has no rate, no service units or no payer, so the figures are not the whole bill or balance."""


class UnknownNameWarning(ArgumentError, UserWarning):
    """`where` asks for a name that nothing has, so no row is chosen for it. The commands stop at this."""


class IncompleteEnergyWarning(UserWarning):
    """The power file leaves some usage out of the estimate, or the measured energy counts shared nodes again."""


class ReplayWarning(UserWarning):
    """A replay leaves runs out, or the size of today's machine is not certain."""


class MixedSitesWarning(UserWarning):
    """The sites of a lake cut their days in different zones."""


def warn(warning: Warning) -> None:
    """It points at the line of the user's program that asked."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("jobmart", "contextlib"):
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


def did_you_mean(name: str, choices: Collection[str]) -> str:
    by_folded = {each.lower(): each for each in choices}
    return "".join(f" Did you mean {by_folded[match]}?" for match in get_close_matches(name.lower(), by_folded, n=1))


def one_of(name: str, choices: Collection[str], argument: str) -> str:
    """The choice that the name spells, in any letter case."""
    found = name if name in choices else next((each for each in choices if each.lower() == name.lower()), None)
    if found is None:
        nearest = did_you_mean(name, choices)
        raise ArgumentError(f"{argument} cannot be {name!r}.{nearest} Choose from {', '.join(choices)}.")
    return found
