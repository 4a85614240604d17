"""How a setting of jobmart.toml is declared: as a field of a dataclass, against which pydantic checks the file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal


@dataclass(frozen=True)
class Rules:
    limits: Mapping[str, Any]
    """Arguments of `pydantic.Field`, such as `gt` or `pattern`."""
    must_be: str | None
    """What the limits allow, in words for the error."""
    check: Callable[[Any], Any] | None
    """Gives the value to keep, or raises SettingsError."""
    may_be_single: bool
    """Whether one text may stand for a list of it."""
    stored_for: Literal["models", "copies"] | None
    """What it shapes, if the warehouse keeps it."""


def setting(
    default: Any,
    *,
    must_be: str | None = None,
    check: Callable[[Any], Any] | None = None,
    may_be_single: bool = False,
    stored_for: Literal["models", "copies"] | None = None,
    **limits: Any,
) -> Any:
    """A field that the file may set. Its annotation gives its type, and a `Literal` its choices."""
    return field(default=default, metadata={"rules": Rules(limits, must_be, check, may_be_single, stored_for)})


def settings_of(table: type) -> dict[str, Rules]:
    return {each.name: each.metadata["rules"] for each in fields(table) if "rules" in each.metadata}
