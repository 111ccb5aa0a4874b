"""Read and write BRAT's standoff format.

A BRAT document is one sentence, prefixed with "HERE | " so that the implicit target has a span. Each place is an
entity, and each opinion is an attribute of an entity.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from purlieu_knowledge.errors import PurlieuError
from purlieu_models.sentiment.labels import ASPECTS, CLASSES, Passage, Span
from purlieu_tools.training.examples import Example, Label

_IMPLICIT_TARGET_TEXT = "HERE"
_TEXT_PREFIX = f"{_IMPLICIT_TARGET_TEXT} | "
_FLAGS = ("no-opinion", "uncertain", "irrelevant")
_EXCLUSION_FLAGS = {"uncertain", "irrelevant"}
_POLARITIES = CLASSES[1:]
_ANNOTATION_CONFIG = [
    *("[entities]", "Here", "Place", "[relations]", "[events]", "[attributes]"),
    *(f"{flag}\tArg:<ENTITY>" for flag in _FLAGS),
    *(f"{aspect}\tArg:<ENTITY>, Value:positive|negative" for aspect in ASPECTS),
]
# Without a glyph, BRAT displays an attribute's value but not its name.
_VISUAL_CONFIG = ["[labels]", "[drawing]", *(f"{aspect}\tglyph:{aspect}+|{aspect}-" for aspect in ASPECTS)]
_ENTITY_PATTERN = re.compile(
    r"(?P<id>T\d+)\s+(?P<type>here|place) (?P<offsets>\d+ \d+(?:;\d+ \d+)*)\s(?P<text>.*)", re.IGNORECASE
)
_ATTRIBUTE_PATTERN = re.compile(r"[AM]\d+\s+(?P<name>\S+)\s+(?P<entity_id>T\d+)\s*(?P<value>\S*)", re.IGNORECASE)


class BratFormatError(PurlieuError):
    """A BRAT file or directory is invalid. `line_number` is None unless one line is the cause."""

    def __init__(self, reason: str, path: Path, line_number: int | None = None) -> None:
        location = path if line_number is None else f"{path}, line {line_number}"
        super().__init__(f"{location}: {reason}")
        self.path = path
        self.line_number = line_number


@dataclass
class AnnotationSet:
    """The contents of one annotator's directory."""

    examples: list[Example] = field(default_factory=list)
    excluded_count: int = 0
    """The number of sentences flagged as uncertain or irrelevant."""
    unlabelled_count: int = 0
    """The number of sentences with no attribute. These are not examples of "no opinion"."""


def write_brat_directory(directory: Path, passages: Sequence[Passage]) -> None:
    """Write BRAT's configuration, and for each passage a .txt file and an .ann file with its places."""
    directory.mkdir(parents=True, exist_ok=True)
    _write_lines(directory / "annotation.conf", _ANNOTATION_CONFIG)
    _write_lines(directory / "visual.conf", _VISUAL_CONFIG)
    for document_number, passage in enumerate(passages, 1):
        text = _TEXT_PREFIX + re.sub(r"\s", " ", passage.text)
        entity_lines = [f"T1\tHere 0 {len(_IMPLICIT_TARGET_TEXT)}\t{_IMPLICIT_TARGET_TEXT}"]
        for entity_number, place in enumerate(passage.places, 2):
            spans = _shift_spans(place, len(_TEXT_PREFIX))
            offsets = ";".join(f"{start} {end}" for start, end in spans)
            entity_lines.append(f"T{entity_number}\tPlace {offsets}\t{_join_span_texts(text, spans)}")
        _write_lines(directory / f"{document_number:05}.txt", [text])
        _write_lines(directory / f"{document_number:05}.ann", entity_lines)


def read_brat_directory(directory: Path) -> AnnotationSet:
    """Read every annotated sentence in `directory`.

    Raises:
        BratFormatError: If there is no .ann file, or a file is invalid.
    """
    annotation_paths = sorted(directory.glob("[!.]*.ann"))
    if not annotation_paths:
        raise BratFormatError("no .ann files. Pass a directory that purlieu lab brat-export wrote.", directory)
    annotations = AnnotationSet()
    for path in annotation_paths:
        example, flags = _read_document(path)
        if flags & _EXCLUSION_FLAGS:
            annotations.excluded_count += 1
        elif flags or example.labels:
            annotations.examples.append(example)
        else:
            annotations.unlabelled_count += 1
    return annotations


def _read_document(path: Path) -> tuple[Example, set[str]]:
    """Return the example and the flags of the .ann file `path`."""
    text_path = path.with_suffix(".txt")
    text = _read_text(text_path).rstrip()
    if not text.startswith(_TEXT_PREFIX):
        raise BratFormatError(f"the text doesn't start with {_TEXT_PREFIX!r}. Restore the exported file.", text_path)

    spans_by_entity = {}
    attribute_lines = {}
    for line_number, line in enumerate(map(str.strip, _read_text(path).split("\n")), 1):
        if match := _ENTITY_PATTERN.fullmatch(line):
            spans_by_entity[match["id"].upper()] = _parse_entity_spans(match, text, path, line_number)
        elif line and not line.startswith("#"):  # BRAT stores annotators' notes in lines that start with "#".
            attribute_lines[line_number] = line

    places = sorted(set(spans_by_entity.values()) - {()})
    all_spans = sorted(span for spans in places for span in spans)
    if any(end > next_start for (_, end), (next_start, _) in pairwise(all_spans)):
        raise BratFormatError("two places overlap. Delete one of them.", path)
    rows_by_entity = {entity: places.index(spans) + 1 if spans else 0 for entity, spans in spans_by_entity.items()}

    labels, flags = set(), set()
    for line_number, line in attribute_lines.items():
        row, name, value = _parse_attribute(line, rows_by_entity, path, line_number)
        if name in _FLAGS:
            flags.add(name)
        else:
            labels.add(Label(row, name, value))
    if len({(label.row, label.aspect) for label in labels}) < len(labels):
        raise BratFormatError("one aspect of a place is both positive and negative. Mark it uncertain.", path)
    return Example(Passage(text.removeprefix(_TEXT_PREFIX), tuple(places)), frozenset(labels)), flags


def _parse_entity_spans(match: re.Match[str], text: str, path: Path, line_number: int) -> tuple[Span, ...]:
    """Return an entity's spans relative to the unprefixed sentence. The implicit target has none."""
    if match["type"].lower() == "here":
        return ()
    spans = [(int(start), int(end)) for start, end in map(str.split, match["offsets"].split(";"))]
    overlaps_prefix = any(start < len(_TEXT_PREFIX) for start, _ in spans)
    if overlaps_prefix or _join_span_texts(text, spans).split() != match["text"].split():
        reason = f"the sentence doesn't have {match['text']!r} at {match['offsets']}. Was its .txt file edited?"
        raise BratFormatError(reason, path, line_number)
    return _shift_spans(spans, -len(_TEXT_PREFIX))


def _parse_attribute(line: str, rows_by_entity: dict[str, int], path: Path, line_number: int) -> tuple[int, str, str]:
    """Return the row, name and value of an attribute: an aspect with a polarity, or a flag with an empty value."""
    match = _ATTRIBUTE_PATTERN.fullmatch(line)
    if match is None or match["entity_id"].upper() not in rows_by_entity:
        reason = "expected a place, or an attribute of one such as: A1 safety T2 negative"
        raise BratFormatError(reason, path, line_number)
    name, value = match["name"].lower(), match["value"].lower()
    is_opinion = name in ASPECTS and value in _POLARITIES
    is_flag = name in _FLAGS and not value
    if not (is_opinion or is_flag):
        reason = (
            f"unknown attribute {f'{name} {value}'.strip()!r}. Write positive or negative after one of "
            f"{', '.join(ASPECTS)}; or nothing after one of {', '.join(_FLAGS)}."
        )
        raise BratFormatError(reason, path, line_number)
    return rows_by_entity[match["entity_id"].upper()], name, value


def _shift_spans(spans: Sequence[Span], offset: int) -> tuple[Span, ...]:
    return tuple(sorted((start + offset, end + offset) for start, end in spans))


def _join_span_texts(text: str, spans: Sequence[Span]) -> str:
    return " ".join(text[start:end] for start, end in spans)


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        reason = "the file is missing or isn't UTF-8. BRAT needs a .txt and an .ann file, both in UTF-8."
        raise BratFormatError(reason, path) from error


def _write_lines(path: Path, lines: Sequence[str]) -> None:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
