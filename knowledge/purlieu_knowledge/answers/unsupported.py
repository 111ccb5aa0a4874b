"""The `unsupported` answer: a question about living somewhere, on a topic for which there is no data."""

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_MAX_TOPIC_LENGTH = 80


def build_unsupported_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Name the topics in `query.ignored`, and offer any quotes that mention the first."""
    topics = [request.text for request in query.ignored if request.reason == "no_data"]
    ignored: tuple[IgnoredRequest, ...] = ()
    if not topics:
        topics = [query.text[-_MAX_TOPIC_LENGTH:].strip(" ?")]
        ignored = (IgnoredRequest(topics[0], "no_data"),)
    headline = f"I have no data on {format_list((f'“{topic}”' for topic in topics), 'or')}, and I won't guess."

    suggestions = ["Help me choose"]
    if query.areas:
        name = format_place_name(query.areas[0])
        suggestions = [f"Tell me about {name}"]
        if not ignored and find_quotes(knowledge_base, QuoteSearch(query.areas[0], words=topics[0]), limit=1):
            suggestions.insert(0, f"Quotes about {topics[0]} in {name}")
    return Answer("unsupported", headline, areas=query.areas, suggestions=tuple(suggestions), ignored=ignored)
