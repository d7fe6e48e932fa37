"""Real clients, whose every request goes to a proxy on loopback that plays all sites."""

import asyncio
import os
import threading
import urllib.request
from http.cookiejar import CookieJar, DefaultCookiePolicy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

import aiohttp
import httpx
import pytest
import requests
from support import cases
from yarl import URL

import psl_trie
from psl_trie.cookiejar import CookiePolicy


class Sites(BaseHTTPRequestHandler):
    """Sets the cookie and redirects as the query says, and answers with the cookies that it got."""

    def do_GET(self):
        query = parse_qs(urlsplit(self.path).query)
        self.send_response(302 if "next" in query else 200)
        for name, header in ("cookie", "Set-Cookie"), ("next", "Location"):
            for value in query.get(name, []):
                self.send_header(header, value)
        self.end_headers()
        self.wfile.write(self.headers.get("Cookie", "").encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def proxy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Sites) as server, pytest.MonkeyPatch.context() as patch:
        # No setting may send a request past the proxy.
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def url(host, cookie=None, then=None):
    query = urlencode({name: value for name, value in {"cookie": cookie, "next": then}.items() if value})
    return f"http://{host}/?{query}"


def requests_session(proxy):
    session = requests.Session()
    session.trust_env = False
    session.proxies = {"http": proxy}
    return session


def httpx_client(proxy, kind=httpx.Client):
    return kind(proxy=proxy, follow_redirects=True, trust_env=False, verify=False)


# Each gets the URLs in turn, and gives the cookies that the last site saw. `options` is None for no protection.
def with_urllib(proxy, urls, options):
    jar = CookieJar(None if options is None else CookiePolicy(**options))
    handlers = urllib.request.ProxyHandler({"http": proxy}), urllib.request.HTTPCookieProcessor(jar)
    opener = urllib.request.build_opener(*handlers)
    return [opener.open(address).read().decode() for address in urls][-1]


def protected(client, options):
    return client if options is None else CookiePolicy(**options).protect(client)


def with_requests(proxy, urls, options):
    with protected(requests_session(proxy), options) as session:
        return [session.get(address).text for address in urls][-1]


def with_httpx(proxy, urls, options):
    with protected(httpx_client(proxy), options) as client:
        return [client.get(address).text for address in urls][-1]


def with_async_httpx(proxy, urls, options):
    async def visit():
        async with protected(httpx_client(proxy, httpx.AsyncClient), options) as client:
            return [(await client.get(address)).text for address in urls][-1]

    return asyncio.run(visit())


def with_aiohttp(proxy, urls, options):
    async def visit():
        jar = aiohttp.CookieJar(unsafe=True) if options is None else psl_trie.aiohttp.CookieJar(unsafe=True, **options)
        async with aiohttp.ClientSession(cookie_jar=jar, proxy=proxy) as session:
            return [await (await session.get(address)).text() for address in urls][-1]

    return asyncio.run(visit())


@pytest.fixture(params=[with_urllib, with_requests, with_httpx, with_async_httpx, with_aiohttp])
def client(request):
    return request.param


@pytest.fixture(params=["redirect", "later", "later redirect"])
def seen(request, proxy, client):
    """What `receiver` gets after `setter` has set the cookie."""

    def visit(setter, cookie, receiver, options):
        urls = {
            "redirect": [url(setter, cookie, then=url(receiver))],
            "later": [url(setter, cookie), url(receiver)],
            "later redirect": [url(setter, cookie), url("other.example", then=url(receiver))],
        }
        return client(proxy, urls[request.param], options)

    return visit


@pytest.mark.parametrize(
    ("setter", "cookie", "receiver"),
    [
        ("a.example.co.uk", "id=1; Domain=co.uk", "other.co.uk"),
        ("a.example.co.uk", "id=1; Domain=.co.uk", "a.example.co.uk"),
        ("alice.github.io", "id=1; Domain=github.io", "bob.github.io"),
        ("github.io", "id=1; Domain=github.io", "bob.github.io"),
        ("www.amazonaws.com", "id=1; Domain=amazonaws.com", "bucket.s3.amazonaws.com"),
        ("bucket.s3.amazonaws.com", "id=1; Domain=amazonaws.com", "www.amazonaws.com"),
        ("a$b.co.uk", "id=1; Domain=co.uk", "other.co.uk"),
        ("www.amazonaws.com", "id=1; Domain=amazonaws.com", "a$b.s3.amazonaws.com"),
    ],
)
def test_a_cookie_never_leaves_its_site(seen, setter, cookie, receiver):
    assert seen(setter, cookie, receiver, None) == "id=1", "the client no longer needs protecting from this"
    assert seen(setter, cookie, receiver, {}) == ""


def test_a_host_only_cookie_never_leaves_its_site(seen):
    assert seen("github.io", "id=1", "bob.github.io", {}) == ""


@pytest.mark.parametrize(
    ("setter", "cookie", "receiver"),
    [
        ("a.example.co.uk", "id=1; Domain=example.co.uk", "b.example.co.uk:8080"),
        ("a.example.co.uk", "id=1; Domain=.Example.co.uk", "example.co.uk"),
        ("a.example.co.uk", "id=1", "a.example.co.uk"),
        ("github.io", "id=1; Domain=github.io", "github.io"),
        ("localhost:8080", "id=1", "localhost:8080"),
        ("localhost", "id=1; Domain=localhost", "localhost"),
        ("127.0.0.1", "id=1; Domain=127.0.0.1", "127.0.0.1"),
        ("[::1]:8080", "id=1", "[::1]:8080"),
        ("a$b.co.uk", "id=1", "a$b.co.uk"),
    ],
)
def test_a_cookie_moves_within_its_site(seen, setter, cookie, receiver):
    assert seen(setter, cookie, receiver, {}) == "id=1"


def test_a_foreign_cookie_does_not_hide_an_own_one(proxy, client):
    bucket = "bucket.s3.amazonaws.com"
    foreign = [url("amazonaws.com", f"{name}=foreign; Domain=amazonaws.com") for name in ("id", "other")]
    assert client(proxy, [url(bucket, "id=own"), *foreign, url(bucket)], {}) == "id=own"
    assert client(proxy, [foreign[0], url(bucket), url("www.amazonaws.com")], {}) == "id=foreign"


def test_a_loaded_list(seen):
    arguments = "a.corp.example", "id=1; Domain=corp.example", "b.corp.example"
    assert seen(*arguments, {}) == "id=1"
    assert seen(*arguments, {"list": psl_trie.List.builtin().with_rules("corp.example")}) == ""


def test_a_list_must_be_a_list():
    with pytest.raises(TypeError, match="expected List or None, not str"):
        CookiePolicy(list="public_suffix_list.dat")


def test_no_client_stores_what_firefox_refused(proxy, client):
    for host, attribute, _, firefox in cases("cookies.tsv"):
        # aiohttp reads `"example.com"` without its quotes, which is still within the site.
        if firefox == "reject" and (host + attribute).isascii() and '"' not in attribute:
            assert client(proxy, [url(host, f"id=1; Domain={attribute}", then=url(host))], {}) == "", (host, attribute)


def test_the_default_policys_options_still_apply(proxy):
    assert isinstance(CookiePolicy(), DefaultCookiePolicy)
    for client in with_urllib, with_requests, with_httpx:
        assert client(proxy, [url("a.com", "id=1", then=url("a.com"))], {"blocked_domains": ["a.com"]}) == ""


@pytest.fixture(params=[requests_session, httpx_client])
def session(request, proxy):
    with CookiePolicy().protect(request.param(proxy)) as session:
        yield session


def test_a_refused_cookie_is_not_stored(session):
    session.get(url("a.co.uk", "id=1; Domain=co.uk", then=url("a.co.uk")))
    assert not session.cookies


def test_a_cookie_from_an_old_jar_is_not_sent(session):
    session.cookies.set("id", "1", domain=".co.uk")
    assert session.get(url("a.co.uk")).text == session.get(url("co.uk")).text == ""


@pytest.mark.filterwarnings("ignore:Setting per-request cookies")
def test_the_programs_own_cookies_are_sent(session):
    session.cookies.set("foreign", "1", domain=".co.uk")
    assert session.get(url("a.co.uk"), cookies={"mine": "1"}).text == "mine=1"
    assert session.get(url("a.co.uk"), headers={"cookie": "mine=2"}).text == "mine=2"
    session.cookies.set("mine", "3")
    assert session.get(url("a.co.uk")).text == "mine=3"
    session.headers["Cookie"] = "mine=4"
    assert session.get(url("a.co.uk")).text == "mine=4"


def test_a_url_with_a_user_name(session):
    assert session.get(url("me:pw@a.com", "id=1", then=url("me:pw@a.com"))).text == "id=1"


def test_a_replaced_jar_is_protected_too(session):
    session.cookies = requests.cookies.RequestsCookieJar()
    assert session.get(url("a.co.uk", "id=1; Domain=co.uk", then=url("b.co.uk"))).text == ""
    assert not session.cookies


def test_requests_in_its_less_usual_ways(proxy):
    def auth(request):
        request.headers["Cookie"] = "token=1"
        return request

    session = CookiePolicy().protect(requests_session(proxy))
    assert session.get(url("a.com"), auth=auth).text == "token=1"
    request = requests.Request("GET", url("a.co.uk", "id=1; Domain=co.uk", then=url("b.co.uk")))
    assert session.send(request.prepare()).text == ""
    session.cookies.set("foreign", "1", domain=".co.uk")
    session.headers["Cookie"] = "mine=1"
    assert session.get(url("a.co.uk"), headers={"Cookie": None}).text == ""


def test_a_policy_on_the_jar_alone_is_not_enough(proxy):
    session = requests_session(proxy)
    session.cookies.set_policy(CookiePolicy())
    assert session.get(url("a.co.uk", "id=1; Domain=co.uk", then=url("b.co.uk"))).text == "id=1"
    client = httpx_client(proxy)
    client.cookies.jar.set_policy(CookiePolicy())
    assert client.get(url("amazonaws.com", "id=1; Domain=amazonaws.com", then=url("a.s3.amazonaws.com"))).text == "id=1"


def test_other_clients_are_refused():
    with pytest.raises(TypeError, match="not CookieJar"):
        CookiePolicy().protect(CookieJar())


def test_aiohttp_filters_a_saved_jar_and_keeps_shared_cookies(tmp_path):
    async def sent():
        old = aiohttp.CookieJar()
        old.update_cookies_from_headers(["id=foreign; Domain=co.uk"], URL("http://a.co.uk/"))
        old.save(tmp_path / "jar")
        jar = psl_trie.aiohttp.CookieJar()
        jar.load(tmp_path / "jar")
        jar.update_cookies({"id": "shared"})
        assert len(jar) == 2
        return jar.filter_cookies(URL("http://b.co.uk/"))

    assert asyncio.run(sent())["id"].value == "shared"
