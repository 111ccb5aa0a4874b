import pytest

from purlieu_knowledge.extraction.annotations import AnnotatedDocument, AnnotatedSentence
from purlieu_knowledge.extraction.complaints import correct_complaint_polarity
from purlieu_knowledge.values.documents import COMPLAINT_TITLE, Document, Opinion


@pytest.mark.parametrize(
    ("text", "title", "aspect", "expected_polarities"),
    [
        ("The restaurants", COMPLAINT_TITLE, "dining", ["negative"]),
        ("Nothing, I love the restaurants", COMPLAINT_TITLE, "dining", []),
        ("Too many tourists", COMPLAINT_TITLE, "touristy", ["positive"]),
        ("The restaurants", None, "dining", ["positive"]),
    ],
)
def test_correct_complaint_polarity_removes_praise(text, title, aspect, expected_polarities):
    sentence = AnnotatedSentence(0, text, opinions=[Opinion("Ashby", aspect, "positive", 0.9)])
    correct_complaint_polarity([AnnotatedDocument(Document("1", text, title=title), [sentence])])
    assert [opinion.polarity for opinion in sentence.opinions] == expected_polarities


@pytest.mark.parametrize(("text", "expected_aspects"), [("The schools", ["schools"]), ("Thanks for asking", [])])
def test_correct_complaint_polarity_classifies_neutral_noun_phrase(text, expected_aspects):
    sentence = AnnotatedSentence(0, text, context_area="Ashby")
    correct_complaint_polarity([AnnotatedDocument(Document("1", text, title=COMPLAINT_TITLE), [sentence])])
    assert [opinion.aspect for opinion in sentence.opinions if opinion.polarity == "negative"] == expected_aspects
