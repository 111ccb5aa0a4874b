"""Serve the widget's static files: the page, the icon and the bundled script."""

import gzip
import hashlib
import html
import json
import re
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS

WIDGET_DIRECTORY = Path(__file__).parents[2] / "widget"
_MODULE_SYNTAX = re.compile(r"^import [^;]+;\n|^export ", re.MULTILINE)
# `frame-ancestors` must be last, because the allowed origins are appended to it.
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'; frame-ancestors 'self'"
)


def add_routes(app: web.Application, city: City, allowed_origins: tuple[str, ...]) -> None:
    page = (WIDGET_DIRECTORY / "page.html").read_text("utf-8").format(city=html.escape(city.name))
    page_headers = {"Content-Security-Policy": " ".join((_CONTENT_SECURITY_POLICY, *allowed_origins))}
    icon = (WIDGET_DIRECTORY / "icon.svg").read_text("utf-8")
    app.router.add_get("/", create_static_handler(page, "text/html", page_headers))
    app.router.add_get("/widget.js", create_static_handler(_bundle_script(city), "text/javascript"))
    app.router.add_get("/widget/icon.svg", create_static_handler(icon, "image/svg+xml"))


def create_static_handler(text: str, content_type: str, extra_headers: dict[str, str] | None = None) -> Handler:
    """Return a handler that serves `text`, with precomputed gzip compression and ETag revalidation."""
    body = text.encode()
    compressed_body = gzip.compress(body, compresslevel=6)
    etag = hashlib.sha256(body).hexdigest()[:20]
    cache_headers = {"ETag": f'W/"{etag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}

    async def handle_request(request: web.Request) -> web.Response:
        if any(client_etag.value == etag for client_etag in request.if_none_match or ()):
            return web.Response(status=304, headers=cache_headers)
        accepts_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        encoding_headers = {"Content-Encoding": "gzip"} if accepts_gzip else {}
        return web.Response(
            body=compressed_body if accepts_gzip else body,
            content_type=content_type,
            charset="utf-8",
            headers=cache_headers | encoding_headers | (extra_headers or {}),
        )

    return handle_request


def _bundle_script(city: City) -> str:
    """Concatenate the modules into one function scope, with main.js last. Their top-level names must be unique."""
    server_config = {
        "city": {"key": city.key, "name": city.name, "fictional": city.fictional},
        "descriptiveAspects": DESCRIPTIVE_ASPECTS,
        "styles": "".join(path.read_text("utf-8") for path in sorted(WIDGET_DIRECTORY.glob("styles/*.css"))),
    }
    module_paths = sorted(WIDGET_DIRECTORY.glob("scripts/**/*.js"), key=lambda path: (path.name == "main.js", path))
    code = "\n".join(_MODULE_SYNTAX.sub("", path.read_text("utf-8")) for path in module_paths)
    return f'(() => {{\n"use strict";\nconst SERVER_CONFIG = {json.dumps(server_config)};\n{code}}})();\n'
