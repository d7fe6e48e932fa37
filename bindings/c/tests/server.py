"""A loopback HTTP proxy that answers for every host itself, so that no name is ever resolved."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    """`/set?DOMAIN` sets a cookie for that domain. Any other path gives the request's cookies back."""

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        body = b"" if url.path == "/set" else self.headers.get("Cookie", "").encode()
        self.send_response(200)
        if url.path == "/set":
            self.send_header("Set-Cookie", f"id=1; Domain={url.query}; Path=/")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def proxy() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def curl(address: str) -> list[str]:
    return ["curl", "--disable", "--silent", "--show-error", "--cookie", "", "--noproxy", "", "--proxy", address]


def wget(address: str) -> list[str]:
    return ["env", "no_proxy=", "wget", "--no-config", "--no-hsts", "-nv", "-O-", "-e", f"http_proxy={address}"]
