"""Carries a cookie policy into the jars that requests and httpx make for each request.

Neither has a hook for that, so methods of the one client are wrapped. A method that a release renames raises an
`AttributeError`, and never leaves a client unprotected in silence.
"""

from collections.abc import Mapping
from http.cookiejar import CookieJar, CookiePolicy
from typing import Any

from ._loaded import is_instance

_COOKIE = ("cookie", b"cookie")


def protect(client: object, policy: CookiePolicy) -> None:
    if is_instance(client, "requests", "Session"):
        _protect_requests(client, policy)
    elif is_instance(client, "httpx", "Client", "AsyncClient"):
        _protect_httpx(client, policy)
    else:
        raise TypeError(f"expected a requests.Session, httpx.Client or httpx.AsyncClient, not {type(client).__name__}")


def _protect_requests(session: Any, policy: CookiePolicy) -> None:
    from requests.cookies import get_cookie_header

    prepare_request, send = session.prepare_request, session.send

    def prepare_with_policy(request: Any) -> Any:
        prepared = prepare_request(request)
        jar, headers = prepared._cookies, prepared.headers
        given = headers.pop("Cookie", None)
        unprotected = get_cookie_header(jar, prepared)
        jar.set_policy(policy)
        protected = get_cookie_header(jar, prepared)
        # Where the policy changes nothing, keep what an `auth` object may have added.
        keeps = protected == unprotected or _has_cookie_header(session.headers, request.headers)
        if (header := given if keeps else protected) is not None:
            headers["Cookie"] = header
        return prepared

    def send_with_policy(request: Any, **options: Any) -> Any:
        # Redirects use the request's jar, also if the session did not prepare it.
        if is_instance(request, "requests", "PreparedRequest") and request._cookies is not None:
            request._cookies.set_policy(policy)
        session.cookies.set_policy(policy)
        return send(request, **options)

    session.cookies.set_policy(policy)
    session.prepare_request, session.send = prepare_with_policy, send_with_policy


def _has_cookie_header(*layers: Mapping[str | bytes, object] | None) -> bool:
    """A later layer overrides an earlier one, and None removes a header."""
    values = [value for layer in layers for name, value in (layer or {}).items() if name.lower() in _COOKIE]
    return bool(values) and values[-1] is not None


def _protect_httpx(client: Any, policy: CookiePolicy) -> None:
    import httpx

    build_request, build_redirect = client.build_request, client._build_redirect_request

    def choose_cookies_again(request: httpx.Request, own_cookies: Any = None) -> httpx.Request:
        cookies = httpx.Cookies(CookieJar(policy))
        cookies.update(client.cookies)
        cookies.update(own_cookies)
        request.headers.pop("Cookie", None)
        cookies.set_cookie_header(request)
        return request

    def build_with_policy(*args: Any, **options: Any) -> httpx.Request:
        client.cookies.jar.set_policy(policy)
        request: httpx.Request = build_request(*args, **options)
        if "Cookie" in client.headers or "Cookie" in httpx.Headers(options.get("headers")):
            return request
        return choose_cookies_again(request, options.get("cookies"))

    def redirect_with_policy(*args: Any, **options: Any) -> httpx.Request:
        return choose_cookies_again(build_redirect(*args, **options))

    client.cookies.jar.set_policy(policy)
    client.build_request, client._build_redirect_request = build_with_policy, redirect_with_policy
