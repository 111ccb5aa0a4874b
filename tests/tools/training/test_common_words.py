from purlieu_tools.training.common_words import find_common_words


def test_find_common_words_excludes_name_that_is_sometimes_lowercase():
    texts = ["So we saw the park in Ashby. Park life"] * 20 + ["So we like ashby"] * 7 + ["all small ashby"] * 50
    assert {"park", "ashby"} & set(find_common_words(texts)) == {"park"}
