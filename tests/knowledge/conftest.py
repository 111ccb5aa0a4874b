import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from purlieu_knowledge.workspace import Workspace

TOWN_PLACES_CSV = """name,kind,latitude,longitude,borough,area,aliases
Northgate (borough),borough,10.01,20.0,,,
Ashby,area,10.0,20.0,Northgate,,
Belmont,area,10.03,20.0,Northgate,,Bel Mont
Corley,area,10.0,20.03,,,
Quay station,station,10.001,20.029,,Corley,
N4,postcode,10.01,20.01,,Ashby,
"""


@pytest.fixture
def town(tmp_path):
    """The workspace of a user-defined city with three areas about 3 km apart, in a temporary home directory."""
    workspace = Workspace(tmp_path / "home", "tinytown")
    city_directory = workspace.user_cities_directory / "tinytown"
    city_directory.mkdir(parents=True)
    (city_directory / "places.csv").write_text(TOWN_PLACES_CSV)
    return workspace


@pytest.fixture
def write_file(tmp_path):
    """A function that writes `content` (text or bytes) to `name` under `tmp_path`, and returns the path."""

    def write_temporary_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_temporary_file


@pytest.fixture
def web_server(monkeypatch):
    """An HTTP server on loopback, at `url`.

    `pages` maps a path to a response body, or to a function from the query parameters to (status, headers, body).
    `requests` records the path and User-Agent header of each request.
    """
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    class RequestHandler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            server.requests.append((unquote(url.path), self.headers["User-Agent"]))
            page = server.pages.get(unquote(url.path), lambda _: (404, {}, b""))
            status, headers, body = page(dict(parse_qsl(url.query))) if callable(page) else (200, {}, page)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), RequestHandler) as server:
        server.pages, server.requests, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()
