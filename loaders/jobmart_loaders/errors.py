"""Errors that a user can act on. Their text is shown as it is, with no traceback."""


class JobmartError(Exception):
    """Something that jobmart cannot do, with the cause and the way out."""


class SettingsError(JobmartError):
    """A setting or argument that cannot be right."""


class FetchError(JobmartError):
    """Nothing was stored, and the next fetch asks for the same again."""


class UnreadableError(JobmartError):
    """A reason to refuse a whole file, raised by code that does not know the file's name."""

    def __init__(self, cause: str, line_number: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line_number = line_number


class LoadError(JobmartError):
    """A file that could not be loaded. Nothing of it was stored."""

    def __init__(self, path: str, cause: str, line_number: int | None = None) -> None:
        place = path if line_number is None else f"{path}, line {line_number}"
        super().__init__(f"{place}: {cause}")
        self.path = path
        self.cause = cause
        self.line_number = line_number
