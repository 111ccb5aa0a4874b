import hashlib

from purlieu_knowledge.build import background
from purlieu_knowledge.store.store import Store


def test_background_build_resumes_after_rate_limit(town, web_server, write_file, load_column, monkeypatch):
    content = b"text\nNice\n"
    responses = iter([(403, {"X-RateLimit-Remaining": 0}, b""), (200, {}, content)])
    web_server.pages["/a.csv"] = lambda _: next(responses)
    pin = f"{{url: '{web_server.url}/a.csv', sha256: '{hashlib.sha256(content).hexdigest()}'}}"
    write_file("home/cities/tinytown/pins.yml", f"a.csv: {pin}")
    write_file("home/cities/tinytown/sources.yml", "sources: {remote: {files: [a.csv]}}")
    monkeypatch.setattr(background, "_RETRY_DELAY_SECONDS", 0)
    background.start_background_build(town).wait()
    assert (Store.open(town).get_progress().state, load_column(town)) == ("finished", ["Nice"])
