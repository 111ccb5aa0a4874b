"""Apply `Query.features` to a search, or to a question about an area, from what people say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list, format_people_count
from purlieu_knowledge.answers.components.topics import find_topics
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.features import FeatureEvidence, find_feature_evidence
from purlieu_knowledge.values.answers import Section
from purlieu_knowledge.values.documents import Quote
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_MAX_QUOTES_PER_FEATURE = 2
# The author count at which a feature earns half of its maximum score.
_HALF_SCORE_AUTHOR_COUNT = 2


@dataclass(frozen=True)
class FeatureMatches:
    """The evidence by feature and area. It omits the features that no searched area has evidence for."""

    evidence_by_feature: Mapping[str, Mapping[str, FeatureEvidence]] = field(default_factory=dict)

    def compute_score(self, area: str) -> float:
        """Return a value in [0, 1) that rises with the author count of each feature in `area`."""
        counts = [evidence.author_count for evidence in self._get_area_evidence(area).values()]
        total = sum(count / (count + _HALF_SCORE_AUTHOR_COUNT) for count in counts)
        return total / max(len(self.evidence_by_feature), 1)

    def describe_area(self, area: str) -> str:
        """Return a phrase such as '3 people mention "a lido"', which also names any feature that `area` lacks."""
        area_evidence = self._get_area_evidence(area)
        if not area_evidence:
            return ""
        phrase = format_list(_describe_mentions(feature, item.author_count) for feature, item in area_evidence.items())
        missing_features = [f'"{feature}"' for feature in self.evidence_by_feature if feature not in area_evidence]
        if missing_features:
            return f"{phrase}, but nobody mentions {format_list(missing_features, 'or')}"
        return phrase

    def select_quotes(self, area: str, shown_keys: Collection[str]) -> tuple[Quote, ...]:
        """Return the best quote, other than those in `shown_keys`, for each feature of `area`."""
        evidence = self._get_area_evidence(area).values()
        quotes = (next((quote for quote in item.quotes if quote.key not in shown_keys), None) for item in evidence)
        return tuple(dict.fromkeys(filter(None, quotes)))

    def _get_area_evidence(self, area: str) -> dict[str, FeatureEvidence]:
        return {feature: by_area[area] for feature, by_area in self.evidence_by_feature.items() if area in by_area}


class FeatureReplies(NamedTuple):
    sentences: list[str]
    sections: list[Section]
    ignored: list[IgnoredRequest]


def match_features(knowledge_base: KnowledgeBase, features: Sequence[str], areas: Collection[str]) -> FeatureMatches:
    """Search the city for each of `features`, and keep the evidence in `areas`."""
    evidence_by_feature = {}
    for feature in features:
        city_evidence = find_feature_evidence(knowledge_base, feature)
        if evidence := {area: item for area, item in city_evidence.items() if area in areas}:
            evidence_by_feature[feature] = evidence
    return FeatureMatches(evidence_by_feature)


def describe_features(knowledge_base: KnowledgeBase, area: str, query: Query) -> FeatureReplies:
    """Return a headline sentence for each of `query.features` in `area`, and its quotes if it has any."""
    replies = FeatureReplies([], [], [])
    name = format_place_name(area)
    for feature in query.features:
        # A topic such as broadband is answered from indicators.
        if find_topics(knowledge_base, Query("assess", features=(feature,))):
            continue
        evidence = find_feature_evidence(knowledge_base, feature, area).values()
        author_count = sum(item.author_count for item in evidence)
        if not author_count:
            replies.sentences.append(f"Nobody I've read mentions \"{feature}\" in {name}, so I can't say.")
            replies.ignored.append(IgnoredRequest(feature, "no_data"))
            continue
        replies.sentences.append(f"{capitalize_first(_describe_mentions(feature, author_count))} in or near {name}.")
        quotes = [quote for item in evidence for quote in item.quotes if quote.key not in query.context.shown_quotes]
        section = Section(capitalize_first(feature), quotes=tuple(quotes[:_MAX_QUOTES_PER_FEATURE]))
        if quotes:
            replies.sections.append(replace(section, location=name) if len(query.areas) > 1 else section)
    return replies


def _describe_mentions(feature: str, author_count: int) -> str:
    return f'{format_people_count(author_count)} {"mentions" if author_count == 1 else "mention"} "{feature}"'
