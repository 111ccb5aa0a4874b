"""Resolve a user's words for a source, such as "the Acme survey", to the names of stored sources."""

from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.store.quote_search import StoredSource, load_stored_sources
from purlieu_knowledge.text import lemmatize_word


def resolve_sources(knowledge_base: KnowledgeBase, description: str) -> list[StoredSource]:
    """Return the sources that `description` refers to, or [] if it matches none.

    An exact name or title takes precedence. Otherwise a source's name and title must contain every identifying word.
    Words such as "your tenants" identify nothing, and refer to the sources that the operator ingested.
    """
    sources = load_stored_sources(knowledge_base.store)
    words = _split_lemmas(description)
    if matches := [source for source in sources if source.name == description]:
        return matches
    if matches := [source for source in sources if "".join(_split_lemmas(source.title)) == "".join(words)]:
        return matches

    content_words = set(words) - load_word_list("function")
    identifying_words = content_words - load_word_list("source_kinds")
    for required_words in filter(None, (content_words, identifying_words)):
        matches = [source for source in sources if required_words <= {*_split_lemmas(f"{source.name} {source.title}")}]
        if matches:
            return matches
    return [source for source in sources if source.is_ingested] if content_words and not identifying_words else []


def _split_lemmas(text: str) -> list[str]:
    return list(map(lemmatize_word, normalize_name(text)))
