"""Footnotes that several kinds of answer share: source credits and the loading state of the quotes."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.indicators import IndicatorValue

SCHOOL_CATCHMENT_FOOTNOTE = "Living near a good school doesn't get you a place, so check its catchment."
_SPARSE_SOURCES_FOOTNOTE = "My sources say little on this, so ask people who live there too."
# Rounding must not display 100% while the build is still running.
_MAX_DISPLAYED_PROGRESS = 0.99


def build_source_footnotes(indicators: Iterable[IndicatorValue]) -> tuple[str, ...]:
    """Return one footnote that lists each source of `indicators` once, with its periods, or none if it is empty."""
    indicators_by_source = defaultdict(list)
    for indicator in indicators:
        indicators_by_source[indicator.source].append(indicator)
    credits = []
    for source, source_indicators in indicators_by_source.items():
        if all(indicator.is_estimate for indicator in source_indicators):
            prefix = "estimated from "
        elif any(indicator.is_estimate for indicator in source_indicators):
            prefix = "partly estimated from "
        else:
            prefix = ""
        periods = dict.fromkeys(indicator.period for indicator in source_indicators)
        credits.append(prefix + ", ".join(filter(None, (source, format_list(periods)))))
    return (f"Figures: {'; '.join(credits)}.",) if credits else ()


def build_loading_footnotes(knowledge_base: KnowledgeBase, *, lacks_opinions: bool = False) -> tuple[str, ...]:
    """Return at most one footnote on the text that is not loaded.

    Args:
        lacks_opinions: Whether more opinions would have improved the answer. If so, and the build has finished, the
            footnote says that the sources are sparse.
    """
    city, progress = knowledge_base.city, knowledge_base.progress
    if progress.state == "finished":
        if lacks_opinions and not city.fictional:
            return (_SPARSE_SOURCES_FOOTNOTE,)
        return ()
    if progress.state == "loading":
        status = "fetching the sources"
        if progress.total_count:
            status = f"{min(progress.extracted_count / progress.total_count, _MAX_DISPLAYED_PROGRESS):.0%} read"
        return (f"Quotes are still loading ({status}), so ask again in a minute for more.",)
    if not progress.extracted_count:
        cause = ", because the sources couldn't be fetched" if progress.failures else ""
        return (f"Quotes aren't loaded{cause}.",)
    return ("Some quotes aren't loaded.",)


def build_operator_hint(knowledge_base: KnowledgeBase, footnotes: Collection[str]) -> str:
    """Return the command that loads the text that `footnotes` report as missing, or "" if they report none."""
    command = f"purlieu build {knowledge_base.city.key}"
    if _SPARSE_SOURCES_FOOTNOTE in footnotes:
        return f"Newer comments can be loaded with `{command} --live`."
    is_unloaded = knowledge_base.progress.state not in ("finished", "loading")
    if is_unloaded and not set(build_loading_footnotes(knowledge_base)).isdisjoint(footnotes):
        return f"To load them, run `{command}` where there is a network."
    return ""
