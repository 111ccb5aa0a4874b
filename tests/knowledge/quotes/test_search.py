import re
from dataclasses import replace
from itertools import pairwise

import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.values.documents import Quote
from purlieu_knowledge.values.queries import ConversationContext, Query


def answer_evidence_query(knowledge_base, *areas, **fields):
    return answer_query(knowledge_base, Query("evidence", areas, **fields))


def test_evidence_pages_are_disjoint_and_last_page_offers_no_more(marlowick):
    pages = [answer_evidence_query(marlowick, "Quillgate", aspects=("safety",), page=page) for page in range(8)]
    texts = [quote.text for page in pages for quote in page.quotes]
    assert len(texts) == len(set(texts)) > 4
    for page, next_page in pairwise(pages):
        assert ("More quotes" in page.suggestions) == bool(next_page.quotes)
    assert pages[-1].headline == "I found no more comments on safety in Quillgate."


def test_find_quotes_returns_one_quote_per_author(marlowick):
    assert len(find_quotes(marlowick, QuoteSearch("Ibberley Green", "quiet", "negative"))) == 1


def test_find_quotes_applies_polarity_role_and_date_filters(marlowick):
    search = QuoteSearch("Quillgate", polarity="negative", author_role="resident", since=2024)
    quotes = find_quotes(marlowick, search, limit=50)
    assert quotes
    assert all(
        quote.polarity == "negative" and quote.author_role == "resident" and quote.date >= "2024" for quote in quotes
    )


def test_find_quotes_expands_borough_to_its_areas(marlowick):
    areas = {quote.area for quote in find_quotes(marlowick, QuoteSearch("Skellmoor (borough)", "safety"), limit=50)}
    assert {"Dunnerby", "Elvermere"} <= areas
    assert "Quillgate" not in areas


def test_lexical_search_does_not_conflate_parking_with_park(marlowick):
    texts = [quote.text for quote in answer_evidence_query(marlowick, "Quillgate", topic="parking").quotes]
    assert texts
    assert all("parking" in text.lower() for text in texts)


def test_semantic_search_matches_paraphrases(marlowick):
    quotes = answer_evidence_query(marlowick, "Withercote (Ellerwade)", topic="loud aeroplanes overhead").quotes
    assert quotes
    assert all(re.search("plane|aircraft|jets|flight", quote.text) for quote in quotes)


def test_evidence_has_no_quotes_for_unmatched_topic(marlowick):
    answer = answer_evidence_query(marlowick, "Quillgate", topic="beekeeping")
    assert answer.headline == 'I found no comments on "beekeeping" in Quillgate.'
    assert answer.quotes == []


def test_quote_credit_adds_area_that_text_omits():
    quote = Quote("Dunnerby", "safety", "negative", "The area is rough.", "Forum", "visitor", "2020-03-09", None, "f:1")
    assert quote.credit == "visitor on Dunnerby, Forum, Mar 2020"


def test_evidence_reports_counted_opinions_when_none_is_quotable(marlowick, monkeypatch):
    monkeypatch.setattr("purlieu_knowledge.quotes.search.load_ranked_quotes", lambda *_: [])
    answer = answer_evidence_query(marlowick, "Quillgate", aspects=("safety",), polarity="negative")
    assert answer.headline.startswith("I counted some negative comments on safety in Quillgate, but none is clear")


def test_evidence_labels_counts_by_area_and_reports_area_without_opinions(marlowick):
    answer = answer_evidence_query(marlowick, "Quillgate", "Dunnerby", "Yarlsey", aspects=("safety",))
    assert answer.headline.endswith("I found no comments on safety in Yarlsey.")
    assert answer.sections[0].lines[1].text.startswith("Who speaks of safety in Dunnerby:")


def test_find_quotes_filters_polarity_by_eligible_opinions_only(marlowick):
    def find_texts(**filters):
        return [quote.text for quote in find_quotes(marlowick, QuoteSearch("Elvermere", words="gardens", **filters))]

    positive_text = "The area felt very safe and rather posh, and the gardens were in full bloom."
    assert positive_text in find_texts(aspect="posh", polarity="positive")
    assert positive_text not in find_texts(polarity="negative")


def test_evidence_pages_in_conversation_skip_only_shown_quotes(marlowick):
    expected = find_quotes(marlowick, QuoteSearch("Quillgate", "safety", "negative"), limit=8)
    context = ConversationContext(shown_quotes=frozenset(quote.key for quote in expected[:4]))
    answer = answer_evidence_query(
        marlowick, "Quillgate", aspects=("safety",), polarity="negative", page=1, context=context
    )
    assert answer.quotes == expected[4:] != []


def test_find_quotes_lists_no_sentence_under_both_polarities(marlowick):
    positive_texts, negative_texts = (
        {quote.text for quote in find_quotes(marlowick, QuoteSearch("Sallowdock", polarity=polarity), limit=100)}
        for polarity in ("positive", "negative")
    )
    assert "Sallowdock is pricey now, but it's a great area." in negative_texts
    assert positive_texts.isdisjoint(negative_texts)


@pytest.mark.parametrize("kind", ["assess", "overview", "compare", "recommend", "evidence"])
def test_answer_query_replaces_shown_quotes(marlowick, kind):
    areas = {"compare": ("Quillgate", "Elvermere"), "recommend": ()}.get(kind, ("Quillgate",))
    query = Query(kind, areas, aspects=() if kind == "overview" else ("safety",))
    shown_keys = frozenset(quote.key for quote in answer_query(marlowick, query).quotes)
    quotes = answer_query(marlowick, replace(query, context=ConversationContext(shown_quotes=shown_keys))).quotes
    assert shown_keys
    assert quotes
    assert shown_keys.isdisjoint(quote.key for quote in quotes)


def test_quote_credit_marks_date_of_listing_as_upper_bound():
    quote = Quote("Dunnerby", None, None, "Dunnerby has a fair.", "Airbnb", "host", "2025-06-12", None, "1")
    assert quote.credit == "host, Airbnb, by Jun 2025"
