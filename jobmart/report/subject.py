"""What a report is about: a month or a year, and whose usage."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal

from jobmart.months import last_day_of


@dataclass(frozen=True)
class Year:
    """As it is asked for."""

    number: int | None
    """None for the last whole one."""
    is_fiscal: bool = False


@dataclass(frozen=True)
class Period:
    first_day: date
    kind: Literal["month", "year", "fiscal year"] = "month"

    @classmethod
    def year(cls, number: int, first_month: int | None = None) -> "Period":
        """With its first month it is a fiscal year, which is named after the year in which it ends."""
        if first_month is None:
            return cls(date(number, 1, 1), "year")
        return cls(date(number - (first_month > 1), first_month, 1), "fiscal year")

    @property
    def is_month(self) -> bool:
        return self.kind == "month"

    @property
    def last_day(self) -> date:
        first = self.first_day
        return last_day_of(first) if self.is_month else first.replace(year=first.year + 1) - timedelta(1)

    @property
    def days(self) -> int:
        return (self.last_day - self.first_day).days + 1

    @property
    def before(self) -> "Period":
        first = self.first_day
        return Period(
            (first - timedelta(1)).replace(day=1) if self.is_month else first.replace(year=first.year - 1), self.kind
        )

    @property
    def name(self) -> str:
        return f"{self.first_day:%B %Y}" if self.is_month else self.short_name

    @property
    def short_name(self) -> str:
        return f"{self.first_day:%B}" if self.is_month else "FY" * (self.kind != "year") + str(self.last_day.year)


@dataclass(frozen=True)
class Scope:
    cluster: str | None = None
    payers: dict[str, str] = field(default_factory=dict)
    """Any of `department` or a level above it, `pi` and `account`, each with a name."""
    site: str | None = None

    @property
    def title(self) -> str:
        words = {"pi": "PI ", "account": "account "}
        payers = ", ".join(words.get(kind, "") + name for kind, name in self.payers.items())
        chosen = " on ".join(filter(None, [payers, self.cluster and f"cluster {self.cluster}"])) or "All clusters"
        return f"{chosen} at site {self.site}" if self.site else chosen
