"""Keeps the cookies of urllib, requests and httpx within their sites."""

from __future__ import annotations

import re
from http.cookiejar import Cookie, DefaultCookiePolicy
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from . import _clients
from ._cookie_rules import checked_list, receives, scope_of
from ._native import List

if TYPE_CHECKING:
    from urllib.request import Request

__all__ = ["CookiePolicy"]

_Client = TypeVar("_Client")

_PORT = re.compile(r":\d*$")


class CookiePolicy(DefaultCookiePolicy):
    """A `DefaultCookiePolicy` that also refuses to store or return a cookie beyond its site.

    For urllib, give it to a `CookieJar`. For requests and httpx that is not enough: call `protect`. `list` replaces
    the built-in list, and the other arguments are those of `DefaultCookiePolicy`.
    """

    def __init__(self, *args: Any, list: List | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._list = checked_list(list)

    def set_ok(self, cookie: Cookie, request: Request) -> bool:
        """Whether the cookie may be stored. One from a public suffix that names itself becomes host-only."""
        if cookie.domain_specified:
            host = _host_of(request)
            scope = scope_of(self._list, host, cookie.domain)
            if scope is None:
                return False
            if scope.host_only:
                cookie.domain = _stored_name(host)
                cookie.domain_specified = cookie.domain_initial_dot = False
        return super().set_ok(cookie, request)

    def return_ok(self, cookie: Cookie, request: Request) -> bool:
        """Whether the cookie may be sent."""
        return self._stays_in_site(cookie, _host_of(request)) and super().return_ok(cookie, request)

    def _stays_in_site(self, cookie: Cookie, host: str) -> bool:
        # The jar takes a URL's user name for a part of the host.
        domain = cookie.domain.rpartition("@")[2]
        # Only the program itself can make a cookie without a domain, and means it for every host.
        return cookie.domain == "" or domain in (host, _stored_name(host)) or receives(self._list, host, domain)

    def protect(self, client: _Client) -> _Client:
        """Applies this policy to a `requests.Session`, `httpx.Client` or `httpx.AsyncClient`, and returns the client.

        These copy cookies into new jars for each request and redirect, so a policy on their own jar is not asked.
        """
        _clients.protect(client, self)
        return client


def _host_of(request: Request) -> str:
    """As the jar reads it: an IPv6 address keeps its brackets."""
    return _PORT.sub("", urlsplit(request.get_full_url()).netloc.rpartition("@")[2]).lower()


def _stored_name(host: str) -> str:
    """The domain under which the jar keeps a host's own cookies."""
    return host if "." in host else f"{host}.local"
