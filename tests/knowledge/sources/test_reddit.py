import json

import pytest

from purlieu_knowledge.tabular.errors import AmbiguousValueError


def format_json_lines(*records):
    return "\n".join(map(json.dumps, records))


def test_parse_reddit_table_links_comments_to_submission(parse_files):
    shared_fields = {"subreddit": "TinyTown", "created_utc": 1709546400, "author": "jo"}
    comment = shared_fields | {"link_id": "t3_abc"}
    comments = format_json_lines(
        comment | {"id": "c1", "body": "We were just visiting &amp; loved it"},
        comment | {"id": "c2", "body": "[removed]"},
        comment | {"id": "c3", "body": "Ashby is grim", "subreddit": "elsewhere"},
        comment | {"id": "c4", "body": "Fine", "author": "[deleted]"},
    )
    submissions = format_json_lines(shared_fields | {"id": "abc", "title": "Is Ashby safe?", "selftext": "[deleted]"})
    documents, context = parse_files({"RC_2024": comments, "RS_2024": submissions})
    assert [
        (document.key, document.text, document.author_role, document.author, document.title) for document in documents
    ] == [
        ("t3_abc", "Is Ashby safe?", "resident", "jo", None),
        ("t1_c1", "We were just visiting & loved it", "visitor", "jo", "Is Ashby safe?"),
        ("t1_c4", "Fine", "resident", None, "Is Ashby safe?"),
    ]
    assert documents[1].url == "https://www.reddit.com/comments/abc/_/c1/"
    assert context.skipped_counts.total() == 2


def test_parse_reddit_table_requires_option_for_unrelated_subreddits(parse_files):
    files = {"a.jsonl": format_json_lines({"subreddit": "one", "body": "a"}, {"subreddit": "two", "body": "b"})}
    with pytest.raises(AmbiguousValueError, match="--subreddit"):
        parse_files(files)
    [document], _ = parse_files(files, subreddits=["r/Two"])
    assert document.text == "b"


def test_parse_reddit_table_unescapes_markdown_and_skips_overwritten_comments(parse_files):
    bodies = [
        r"Great pubs \- lively \*every\* weekend",
        "ladder quiet marble *This post was mass deleted and anonymized with Redact*",
        "[ Removed by Reddit on account of violating the content policy. ]",
    ]
    documents, context = parse_files({"a.csv": "\n".join(["subreddit,body", *(f"town,{body}" for body in bodies)])})
    assert [document.text for document in documents] == ["Great pubs - lively *every* weekend"]
    assert context.skipped_counts.total() == 2
