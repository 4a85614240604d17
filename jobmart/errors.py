"""Errors in what was asked for."""

from collections.abc import Collection

from jobmart_loaders import JobmartError


class ArgumentError(JobmartError, ValueError):
    """An argument that a helper or command cannot take."""


class MissingSiteFileError(JobmartError):
    """The answer needs a site file that was never loaded."""


class IncompleteChargesWarning(UserWarning):
    """Some usage has no rate, no service units or no payer, so the figures are not the whole bill or balance."""


def one_of(name: str, choices: Collection[str], argument: str) -> str:
    if name not in choices:
        raise ArgumentError(f"{argument} cannot be {name!r}. Choose from {', '.join(choices)}.")
    return name
