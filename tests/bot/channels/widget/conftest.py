import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


class WidgetPage:
    """A page object for the widget."""

    def __init__(self, page):
        self.page = page
        self.input = page.get_by_role("combobox", name="Your message")
        self.answers = page.locator(".answer")
        self.questions = page.locator(".question")
        self.last_answer = self.answers.last
        self.console_messages = []
        page.on("console", lambda message: self.console_messages.append(message.text))

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def submit_message(self, text):
        self.input.fill(text)
        self.input.press("Enter")

    def ask_question(self, text):
        return self.wait_for_answer(lambda: self.submit_message(text))

    def wait_for_answer(self, action):
        """Call `action`, wait until the resulting answer is rendered, and return its JSON."""
        with self.page.expect_response(lambda response: response.url.endswith("/messages") and response.ok) as event:
            action()
        answer = event.value.json()["answers"][-1]
        expect(self.page.locator(".turn").last.locator(".headline").last).to_have_text(answer["headline"])
        return answer


class HostSiteHandler(BaseHTTPRequestHandler):
    """Serves a page with conflicting styles and a strict policy. `/?URL` embeds the widget of the server at URL."""

    def do_GET(self):
        server_url = self.path.partition("?")[2]
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header(
            "Content-Security-Policy",
            f"default-src 'none'; style-src 'nonce-host'; script-src {server_url}; connect-src {server_url}; "
            "require-trusted-types-for 'script'",
        )
        self.end_headers()
        styles = "* { color: red !important; letter-spacing: 9px !important } html { font-size: 5px }"
        head = f'<!doctype html><style nonce="host">{styles}</style><script src="{server_url}/widget.js"></script>'
        self.wfile.write(f"{head}<p>Flats to let".encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser(server):
    """Chromium. Module-scoped, because Playwright runs an event loop on this thread, which blocks async tests."""
    chromium_path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium_path, "The widget's tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def open_widget(browser):
    """A function that opens a URL as a `WidgetPage`. An uncaught JavaScript error fails the test."""
    contexts, page_errors = [], []

    def open_widget(url, width=1280, height=800, same_context_as=None, **context_options):
        if same_context_as:
            context = same_context_as.page.context
        else:
            context = browser.new_context(viewport={"width": width, "height": height}, **context_options)
            contexts.append(context)
        widget = WidgetPage(context.new_page())
        widget.page.on("pageerror", lambda error: page_errors.append(error))
        widget.page.goto(url)
        return widget

    yield open_widget
    for context in contexts:
        context.close()
    assert not page_errors


@pytest.fixture
def host_site():
    """The URL of a `HostSiteHandler` on a second origin."""
    with ThreadingHTTPServer(("127.0.0.1", 0), HostSiteHandler) as host_server:
        threading.Thread(target=host_server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{host_server.server_port}"
        host_server.shutdown()
