"""Plain values. Pickles keep their public `__module__` and the names of their fields."""

from dataclasses import dataclass
from typing import Literal

_PREFIXES = {"normal": "", "wildcard": "*.", "exception": "!"}


@dataclass(frozen=True)
class Rule:
    """One rule of a list. `str(rule)` is as the list would write it in ASCII, and `name` is that without `*.` or `!`."""

    __module__ = "psl_trie"

    name: str
    kind: Literal["normal", "wildcard", "exception"]
    section: Literal["icann", "private"]

    def __str__(self) -> str:
        return _PREFIXES[self.kind] + self.name


@dataclass(frozen=True)
class CookieScope:
    """The hosts that a stored cookie belongs to: `domain`, and unless `host_only` those of its site below it."""

    __module__ = "psl_trie"

    domain: str
    host_only: bool


@dataclass(frozen=True)
class SetCookie:
    """A Set-Cookie header that a browser would accept.

    `header` is rebuilt so that every parser reads `scope` from it. `bytes(cookie)` is the same, and `str(cookie)` is
    its text.
    """

    __module__ = "psl_trie"

    scope: CookieScope
    header: bytes

    def __bytes__(self) -> bytes:
        return self.header

    def __str__(self) -> str:
        return self.header.decode("utf-8", "surrogateescape")
