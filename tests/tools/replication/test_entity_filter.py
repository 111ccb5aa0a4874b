from purlieu_tools.replication.entity_filter import decode_entities, read_conll_posts


def test_decode_entities_merges_bio_tags_into_spans(tmp_path):
    path = tmp_path / "posts.conll"
    path.write_text("Mill\tB-LOC\nPark\tI-LOC\nAshby\tB-LOC\n\t\nhi\tO\nJo\tI-PER\n")
    tag_sequences = [[tag for _, tag in post] for post in read_conll_posts(path)]
    assert decode_entities(tag_sequences) == {(0, 0, 1, "LOC"), (0, 2, 2, "LOC"), (1, 1, 1, "PER")}
