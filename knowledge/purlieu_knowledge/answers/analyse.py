"""The `analyse` answer: the opinions in a text that the user pasted."""

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_count, format_list
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Document, Opinion
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Query

_MAX_SUGGESTIONS = 3
# Rounding must not display a model's confidence as 100%.
_MAX_DISPLAYED_CONFIDENCE = 0.99


def build_analyse_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """List the opinions in `query.text` by area, with a note for any of `query.aspects` that has no opinion."""
    mentioned_areas, opinions_by_area = _extract_opinions(knowledge_base, query.text)
    opinions = [opinion for area_opinions in opinions_by_area.values() for opinion in area_opinions]
    extracted_aspects = tuple(dict.fromkeys(opinion.aspect for opinion in opinions))
    missing_aspects = tuple(aspect for aspect in query.aspects if aspect not in extracted_aspects)
    notes: tuple[str, ...] = ()
    if missing_aspects:
        labels = format_list(map(knowledge_base.get_aspect_label, missing_aspects))
        notes = (f"It brings up {labels}, but I can't tell what it says of that.",)

    if not opinions:
        subject = f"an area of {knowledge_base.city.name}"
        if mentioned_areas:
            subject = format_list(map(format_place_name, mentioned_areas), "or")
        headline = f"I found no opinion about {subject} in that."
        return Answer(kind="analyse", headline=headline, areas=mentioned_areas, aspects=missing_aspects, notes=notes)

    names = [format_place_name(area) for area in opinions_by_area]
    sections = tuple(
        Section(name, lines=tuple(_build_opinion_line(knowledge_base, opinion) for opinion in area_opinions))
        for name, area_opinions in zip(names, opinions_by_area.values(), strict=True)
    )
    return Answer(
        kind="analyse",
        headline=f"I read {format_count(len(opinions), 'opinion')} in that, about {format_list(names)}.",
        areas=tuple(opinions_by_area),
        aspects=extracted_aspects + missing_aspects,
        notes=notes,
        sections=sections,
        footnotes=("That is what the text says, not my verdict.",),
        suggestions=tuple(f"Tell me about {name}" for name in names[:_MAX_SUGGESTIONS]),
    )


def _extract_opinions(knowledge_base: KnowledgeBase, text: str) -> tuple[tuple[str, ...], dict[str, list[Opinion]]]:
    """Return the areas that `text` mentions, and each area's first opinion per aspect and polarity."""
    [sentences] = knowledge_base.extractor.extract_opinions([Document("pasted", text)])
    mentioned_areas = tuple(dict.fromkeys(area for sentence in sentences for area in sentence.areas))
    if len(mentioned_areas) == 1:
        # Extract again with that area as the context, so that phrases such as "the shops" resolve to it.
        [sentences] = knowledge_base.extractor.extract_opinions([Document("pasted", text, area=mentioned_areas[0])])

    unique_opinions: dict[tuple[str, str, str], Opinion] = {}
    for sentence in sentences:
        for opinion in sentence.opinions:
            unique_opinions.setdefault((opinion.area, opinion.aspect, opinion.polarity), opinion)
    opinions_by_area: dict[str, list[Opinion]] = {}
    for opinion in unique_opinions.values():
        opinions_by_area.setdefault(opinion.area, []).append(opinion)
    return mentioned_areas, opinions_by_area


def _build_opinion_line(knowledge_base: KnowledgeBase, opinion: Opinion) -> Line:
    description: str = opinion.polarity
    if opinion.aspect in DESCRIPTIVE_ASPECTS:
        description = "it has this" if opinion.polarity == "positive" else "it lacks this"
    confidence = min(opinion.confidence, _MAX_DISPLAYED_CONFIDENCE)
    label = capitalize_first(knowledge_base.get_aspect_label(opinion.aspect))
    return Line(f"{description} ({confidence:.0%} sure)", label=label)
