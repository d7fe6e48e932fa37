"""What the cookie jars ask of a list, for hosts that `lookup` may refuse."""

from ._errors import CookieError, HostError
from ._native import List
from ._values import CookieScope


def scope_of(suffixes: List, host: str, domain_attribute: str) -> CookieScope | None:
    """None if the host may not set a cookie with this Domain."""
    try:
        return suffixes.lookup(host).cookie_scope(domain_attribute)
    except (CookieError, HostError):
        return None


def receives(suffixes: List, host: str, domain: str) -> bool:
    """Whether a cookie for the hosts under `domain` stays within its site at `host`."""
    try:
        return suffixes.lookup(host).receives_cookie(CookieScope(domain, host_only=False))
    except HostError:
        return False


def checked_list(suffixes: List | None) -> List:
    """Refuses a path or a text now, and not at the first cookie."""
    if suffixes is None:
        return List.builtin()
    if not isinstance(suffixes, List):
        raise TypeError(f"expected List or None, not {type(suffixes).__name__}")
    return suffixes
