import pytest

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.formats import open_tables


@pytest.fixture
def parse_files(town, write_file):
    """Return a function that writes and parses files, given by name, and returns the documents and the context."""

    def parse_files(contents_by_name, **options):
        context = ParseContext(City.open(town), ParseOptions(**options))
        paths = [write_file(name, content) for name, content in contents_by_name.items()]
        documents = []
        for table, table_format in open_tables(paths, context.options):
            documents += table_format.parse_table(table, context)
        return documents, context

    return parse_files
