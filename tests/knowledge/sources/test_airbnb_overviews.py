import csv
from itertools import product
from string import ascii_lowercase

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.airbnb_overviews import MAX_HOSTS_PER_AREA, parse_overview_sample
from purlieu_knowledge.sources.base import ParseContext


def sample_texts(workspace, directory, listings):
    """Return the sampled texts of `listings`, which are (host id, overview) pairs in one area, oldest first."""
    path = directory / "listings.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "host_id", "neighborhood_overview", "description", "latitude", "longitude"])
        writer.writerows([index, *row, "A bright double room.", 10.0, 20.0] for index, row in enumerate(listings, 1))
    return [document.text for document in parse_overview_sample([path], ParseContext(City.open(workspace)))]


def test_parse_overview_sample_skips_descriptions_repeated_hosts_and_repeated_text(town, tmp_path):
    listings = [
        (1, "Two bakeries face the old library."),
        (2, "A lido opens there in summer."),
        (3, "A lido opens there in early summer."),
        (1, "The market runs on Sundays."),
        (4, ""),
    ]
    assert sample_texts(town, tmp_path, listings) == [listings[3][1], listings[2][1]]


def test_parse_overview_sample_limits_hosts_per_area(town, tmp_path):
    words = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]
    listings = [(host, " ".join(words[host * 5 : host * 5 + 5])) for host in range(MAX_HOSTS_PER_AREA + 10)]
    assert len(sample_texts(town, tmp_path, listings)) == MAX_HOSTS_PER_AREA
