from purlieu_knowledge.build.priorities import DocumentPrioritizer
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document


def test_assign_priority_prefers_rare_and_named_areas(town):
    prioritizer = DocumentPrioritizer(City.open(town))
    documents = [
        *[Document("", "In Ashby.")] * 3,
        Document("", "Ashby or BEL-MONT?"),
        Document("", "Nice area.", area="Corley"),
        Document("", "Ashby felt dodgy."),
        Document("", "Washby"),
    ]
    assert [prioritizer.assign_priority(document) for document in documents] == [1, 2, 3, 1, 4, 1, 10**9]


def test_assign_priority_keeps_hosts_from_delaying_residents(town):
    prioritizer = DocumentPrioritizer(City.open(town))
    documents = [*[Document("", "Ashby is safe.", author_role="host")] * 2, Document("", "Ashby felt dodgy.")]
    assert [prioritizer.assign_priority(document) for document in documents] == [30, 60, 1]
