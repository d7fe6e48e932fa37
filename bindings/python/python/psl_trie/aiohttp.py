"""Keeps the cookies of aiohttp within their sites."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from http.cookies import BaseCookie, Morsel, SimpleCookie
from typing import Any

import aiohttp
from aiohttp.abc import AbstractCookieJar
from aiohttp.typedefs import LooseCookies
from yarl import URL

from ._cookie_rules import checked_list, receives, scope_of
from ._native import List

__all__ = ["CookieJar"]

_NO_URL = URL()


class CookieJar(aiohttp.CookieJar):
    """An `aiohttp.CookieJar` that also refuses to store or return a cookie beyond its site.

    `list` replaces the built-in list, and the other arguments are those of `aiohttp.CookieJar`.
    """

    def __init__(self, *, list: List | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._list = checked_list(list)

    def update_cookies(self, cookies: LooseCookies, response_url: URL = _NO_URL) -> None:
        """Stores those of the cookies that the URL's host may set."""
        host = response_url.raw_host
        accepted: list[tuple[str, Any]] = []
        for name, cookie in cookies.items() if isinstance(cookies, Mapping) else cookies:
            if host and isinstance(cookie, Morsel) and cookie["domain"]:
                scope = scope_of(self._list, host, cookie["domain"])
                if scope is None:
                    continue
                cookie = copy.copy(cookie)
                cookie["domain"] = "" if scope.host_only else scope.domain
            accepted.append((name, cookie))
        super().update_cookies(accepted, response_url)

    def update_cookies_from_headers(self, headers: Sequence[str], response_url: URL) -> None:
        """Like `update_cookies`, for the values of Set-Cookie headers."""
        # The abstract class goes through `update_cookies`, which aiohttp's own jar skips.
        AbstractCookieJar.update_cookies_from_headers(self, headers, response_url)

    def filter_cookies(self, request_url: URL = _NO_URL) -> BaseCookie[str]:
        """The cookies to send to the URL."""
        host = URL(request_url).raw_host or ""
        labels = host.split(".")
        parents = (".".join(labels[start:]) for start in range(1, len(labels)))
        foreign = {parent for parent in parents if parent and not receives(self._list, host, parent)}
        if foreign.isdisjoint(domain for domain, _ in self._cookies):
            return super().filter_cookies(request_url)
        # The answer does not say where a cookie came from, so aiohttp chooses from a jar without the foreign ones.
        self._do_expiration()
        view: Any = copy.copy(self)
        view._cookies = defaultdict(SimpleCookie, (item for item in self._cookies.items() if item[0][0] not in foreign))
        view._do_expiration = lambda: None
        return aiohttp.CookieJar.filter_cookies(view, request_url)
