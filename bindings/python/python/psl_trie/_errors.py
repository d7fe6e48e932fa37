"""The exceptions. Their `__module__` is the public one, which tracebacks show and pickles keep."""


class _Error(ValueError):
    kind: str

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.args[0], self.kind), self.__dict__


class HostError(_Error):
    """A text is not a host, or has none to trust. `kind` names the cause, such as "port"."""

    __module__ = "psl_trie"


class CookieError(_Error):
    """A browser would drop the cookie. `kind` names the cause, such as "public_suffix"."""

    __module__ = "psl_trie"


class ListError(_Error):
    """A problem in the text of a list.

    `kind` names the cause, such as "invalid_rule". `line` counts from 1, and is None for a problem of the whole text.
    `message` is the error without its line.
    """

    __module__ = "psl_trie"

    message: str
    line: int | None

    def __init__(self, message: str, kind: str, line: int | None = None) -> None:
        super().__init__(message, kind)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"
