import hashlib
import socket
from dataclasses import replace

import pytest

from purlieu_knowledge.sources.downloads import ChecksumError, Pin, fetch_pinned_files
from purlieu_knowledge.sources.http_client import DownloadError, HttpClient, RateLimitError

CONTENT = b"text\nNice\n"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def pin(web_server):
    web_server.pages["/a.csv"] = CONTENT
    return Pin("posts/a.csv", f"{web_server.url}/a.csv", SHA256)


def test_fetch_pinned_files_caches_download(town, web_server, pin):
    for _ in range(2):
        [path] = fetch_pinned_files(town, [pin])
        assert path.read_bytes() == CONTENT
    [(_, user_agent)] = web_server.requests
    assert user_agent.startswith("Purlieu/")


def test_fetch_pinned_files_prefers_and_verifies_mirror(town, web_server, pin, write_file, tmp_path):
    workspace = replace(town, mirror=tmp_path / "mirror")
    mirror_path = write_file("mirror/posts/a.csv", CONTENT)
    assert fetch_pinned_files(workspace, [pin]) == [mirror_path]
    mirror_path.write_text("changed")
    with pytest.raises(ChecksumError, match=r"a\.csv"):
        fetch_pinned_files(workspace, [pin])
    assert web_server.requests == []


@pytest.mark.parametrize(
    ("response", "error_type"),
    [
        pytest.param((200, {}, b"changed"), ChecksumError, id="changed"),
        pytest.param((404, {}, b""), DownloadError, id="not-found"),
        pytest.param((200, {"Content-Length": 999}, b"te"), DownloadError, id="truncated"),
    ],
)
def test_fetch_pinned_files_discards_failed_download(town, web_server, pin, response, error_type):
    web_server.pages["/a.csv"] = lambda _: response
    with pytest.raises(DownloadError, match=r"posts/a\.csv") as raised:
        fetch_pinned_files(town, [pin])
    assert raised.type is error_type
    assert not any(path.is_file() for path in town.downloads_directory.rglob("*"))


def test_fetch_pinned_files_retries_after_429(town, web_server, pin):
    responses = iter([(429, {"Retry-After": 0}, b""), (200, {}, CONTENT)])
    web_server.pages["/a.csv"] = lambda _: next(responses)
    [path] = fetch_pinned_files(town, [pin])
    assert path.read_bytes() == CONTENT


def test_fetch_pinned_files_stops_connecting_to_unreachable_host(town, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    connected_addresses = []
    original_connect = socket.socket.connect

    def record_connect(client_socket, address):
        connected_addresses.append(address)
        original_connect(client_socket, address)

    monkeypatch.setattr(socket.socket, "connect", record_connect)
    # A port that is bound but not listening refuses every connection.
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        base_url = f"http://127.0.0.1:{bound_socket.getsockname()[1]}"
        pins = [Pin(f"{index}.csv", f"{base_url}/{index}.csv", SHA256) for index in range(900)]
        with pytest.raises(DownloadError):
            fetch_pinned_files(town, pins)
    assert 0 < len(connected_addresses) <= 32


def test_fetch_pinned_files_resumes_after_rate_limit(town, web_server, pin):
    pins = [pin, replace(pin, path="b.csv", url=f"{web_server.url}/b.csv")]
    web_server.pages["/b.csv"] = lambda _: (429, {}, b"")
    with pytest.raises(RateLimitError, match="1 of 2"):
        fetch_pinned_files(town, pins)
    web_server.pages["/b.csv"] = CONTENT
    web_server.requests.clear()
    assert len(fetch_pinned_files(town, pins)) == 2
    assert [path for path, _ in web_server.requests] == ["/b.csv"]


def test_http_client_sends_operator_contact(web_server, pin, monkeypatch):
    monkeypatch.setenv("PURLIEU_CONTACT", "ops@example.org")
    HttpClient().get(pin.url)
    assert "ops@example.org" in web_server.requests[0][1]
