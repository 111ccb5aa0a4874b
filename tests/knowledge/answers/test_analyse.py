from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query


def list_polarities_by_label(section):
    return [(line.label, line.body.split()[0]) for line in section.lines]


def test_analyse_groups_opinions_by_area(marlowick):
    answer = answer_query(marlowick, Query("analyse", text="Dunnerby is dangerous. Elvermere is very expensive."))
    assert answer.areas == ("Dunnerby", "Elvermere")
    assert list_polarities_by_label(answer.sections[0])[0] == ("Safety", "negative")
    assert ("Price", "negative") in list_polarities_by_label(answer.sections[1])


def test_analyse_uses_single_mentioned_area_as_context(marlowick):
    text = "I moved to Dunnerby in March. The local restaurants are excellent."
    answer = answer_query(marlowick, Query("analyse", text=text))
    assert (answer.areas, answer.aspects) == (("Dunnerby",), ("dining",))


def test_analyse_reports_requested_aspect_without_opinion(marlowick):
    answer = answer_query(marlowick, Query("analyse", aspects=("safety", "schools"), text="Dunnerby is dangerous."))
    assert (answer.aspects[0], answer.aspects[-1]) == ("safety", "schools")
    [note] = answer.notes
    assert marlowick.get_aspect_label("schools") in note
