"""Read numbers as spreadsheets of any country write them, without guessing."""

import re
from collections.abc import Iterable
from decimal import Decimal

_CURRENCY = re.compile(r"[$€£¥₹]|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])|(?<![A-Za-z])kr\.?")
_CODES = {
    "€": {"EUR"},
    "£": {"GBP", "EGP"},
    "₹": {"INR"},
    "¥": {"JPY", "CNY", "RMB"},
    "kr": {"SEK", "NOK", "DKK", "ISK"},
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "CLP", "COP", "ARS", "UYU"},
}
_SPACE_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NEGATIVE = re.compile(r"[-\u2212](.+)|\((.+)\)")
# Spreadsheets separate by commas where the decimal mark is a point, and else by semicolons.
_DECIMAL_MARKS = {",": ".", ";": ","}
_SPELLINGS = {
    mark: re.compile(rf"(\d+|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{mark}]\d*)?|\d*[{mark}]?\d+([eE][-+]?\d{{1,2}})?")
    for mark, group in ((".", ","), (",", "."))
}


def currency_of(text: str) -> str | None:
    return match[0] if (match := _CURRENCY.search(text)) else None


def may_be_same_currency(written: str, other: str) -> bool:
    """A sign such as $ stands for several currencies. Text that is neither sign nor code may stand for any."""

    def codes(text: str) -> set[str] | None:
        return {text.upper()} if re.fullmatch("[A-Za-z]{3}", text) else _CODES.get(text.removesuffix("."))

    one, another = codes(written), codes(other)
    return not one or not another or bool(one & another)


class NumberReader:
    """1,250 and 1.250 can each be read in two ways, so the file's other numbers tell its decimal mark."""

    def __init__(self, texts: Iterable[str], separator: str) -> None:
        self._separator = separator
        marks = {fitting[0] for text in texts if len(fitting := _fitting_marks(_unsigned(_bare(text)))) == 1}
        self._mark = marks.pop() if len(marks) == 1 else None

    def read_total(self, text: str) -> Decimal:
        """It may be below 0, as in -5, -$5 or (5.00). A sum of money or a grant hardly ever has three decimals."""
        bare = _bare(text)
        unsigned = _unsigned(bare)
        either = _EITHER.fullmatch(unsigned)
        if either and not self._mark:
            if _DECIMAL_MARKS.get(self._separator, either[1]) == either[1]:
                raise ValueError(_ambiguity(unsigned, either[1]))
            number = Decimal(unsigned.replace(either[1], ""))
        else:
            number = self.read(unsigned)
        return number if unsigned == bare else -number

    def read(self, text: str, *, is_whole: bool = False) -> Decimal:
        bare = _bare(text)
        marks = _fitting_marks(bare)
        if not marks:
            raise ValueError("is below 0" if bare.startswith(("-", "(", "\u2212")) else "is not a number")
        either = _EITHER.fullmatch(bare)
        mark = self._settle(bare, either[1], is_whole) if either else marks[0]
        number = Decimal(bare.replace("," if mark == "." else ".", "").replace(",", "."))
        if is_whole and number != number.to_integral_value():
            raise ValueError("is not a whole number")
        return number / 100 if text.endswith("%") else number

    def _settle(self, bare: str, written: str, is_whole: bool) -> str:
        """The decimal mark of a number that has three digits after its only mark."""
        other = "," if written == "." else "."
        if self._mark:
            return self._mark
        if is_whole and not bare.endswith("000"):
            return other
        if _DECIMAL_MARKS.get(self._separator) == (other if is_whole else written):
            return other if is_whole else written
        raise ValueError(_ambiguity(bare, written))


def _ambiguity(bare: str, mark: str) -> str:
    return f"could be thousands or a fraction. Write {bare.replace(mark, '')} or {bare}0"


def _unsigned(bare: str) -> str:
    negative = _NEGATIVE.fullmatch(bare)
    return _bare(negative[1] or negative[2]) if negative else bare


def _bare(text: str) -> str:
    return _SPACE_BETWEEN_THOUSANDS.sub("", _CURRENCY.sub("", text).removesuffix("%").strip().removeprefix("+"))


def _fitting_marks(bare: str) -> list[str]:
    return [mark for mark, spelling in _SPELLINGS.items() if bare.isascii() and spelling.fullmatch(bare)]
