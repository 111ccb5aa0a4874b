import pytest

from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.values.documents import Document


@pytest.fixture(scope="session")
def extractor():
    return OpinionExtractor(City(BUNDLED_CITIES_DIRECTORY / "london"))


@pytest.fixture(scope="session")
def extract_sentences(extractor):
    """Return a function that runs the whole pipeline on one text. Its keyword arguments are `Document` fields."""

    def extract_sentences(text, **fields):
        return next(extractor.extract_opinions([Document("1", text, **fields)]))

    return extract_sentences


@pytest.fixture(scope="session")
def extract_opinions(extract_sentences):
    """Return a function that gives the (area, aspect, polarity) triples of one text."""

    def extract_opinions(text, **fields):
        return {
            (opinion.area, opinion.aspect, opinion.polarity)
            for sentence in extract_sentences(text, **fields)
            for opinion in sentence.opinions
        }

    return extract_opinions


@pytest.fixture(scope="session")
def link_sentences(extractor):
    """Return a function that runs only sentence splitting, entity linking and coreference on one text."""
    stages = (extractor.sentence_splitter, *extractor.linking_stages)

    def link_sentences(text, **fields):
        return next(run_stages(stages, [Document("1", text, **fields)])).sentences

    return link_sentences
