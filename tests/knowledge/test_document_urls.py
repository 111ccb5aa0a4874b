import pytest

from purlieu_knowledge.document_urls import generate_possible_names, is_public_url


@pytest.mark.parametrize(
    "url",
    [
        "https://x.example/janedoe/status/1",
        "https://forum.example/viewtopic?user=janedoe&t=1",
        "https://social.example/jane.doe/posts/1",
        "https://social.example/people/Jane%20Doe/1",
        "https://janedoe.blog.example/2025/03/post",
        "https://bsky.example/profile/janedoe.bsky.social/post/1",
        "https://forum.example/members/janedoe.123/",
        "https://forms.example/edit?token=SECRET&email=jane@example.org",
        "https://social.example/@jd/1",
        "https://jane:password@forum.example/1",
        "javascript:alert(1)",
        "https://[",
    ],
)
def test_is_public_url_rejects_personal_url_of_unknown_author(url):
    assert not is_public_url(url)


@pytest.mark.parametrize(
    ("url", "author"),
    [
        ("https://janedoe.example/2025/03/post", "Jane Doe"),
        ("https://news.example/by-zoe-muller/1", "Zoë Müller"),
        ("https://forum.example/jdoe/1", "Jane Doe"),
        ("https://forum.example/topic?id=heron41", "heron_41"),
    ],
)
def test_is_public_url_rejects_url_with_author_name(url, author):
    assert is_public_url(url)
    assert not is_public_url(url, [author])


@pytest.mark.parametrize(
    "url", ["https://example.org/posts/1", "https://forum.example/viewtopic.php?t=12&p=3#p3", "http://news.example/a-b"]
)
def test_is_public_url_accepts_post_url(url):
    assert is_public_url(url, ["Jane Doe", "1", ""])


def test_generate_possible_names_includes_common_spellings():
    assert {"Jane Doe", "janedoe", "jane_doe"} <= set(generate_possible_names("https://site.example/jane.doe/1"))
