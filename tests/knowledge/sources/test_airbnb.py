from datetime import date

from purlieu_knowledge.values.documents import Document

LISTINGS = """id,host_id,last_scraped,neighborhood_overview,neighbourhood_cleansed,latitude,longitude
1,50,2024-06-01,Leafy,"Belmont, Corley",10.012,20.0
2,51,2024-06-01,Far,Ashby,40,20
"""
REVIEWS = """listing_id,id,date,reviewer_id,reviewer_name,comments
1,11,2024-05-01,90,Jo,Calm<br/>street
1,12,2024-05-02,91,Al,This is an automated posting.
"""


def test_parse_reviews_uses_listing_area_when_reviews_file_is_first(parse_files):
    documents, context = parse_files({"reviews.csv": REVIEWS, "listings.csv": LISTINGS})
    # Listing 1 is nearest to Ashby's centre, but its district excludes Ashby.
    assert documents == [
        Document("listing-1", "Leafy", "host", "50", date(2024, 6, 1), area="Belmont", has_global_author=True),
        Document(
            "review-11", "Calm\nstreet", "visitor", "90", date(2024, 5, 1), area="Belmont", has_global_author=True
        ),
    ]
    assert context.skipped_counts == {"outside Tinytown": 1, "automated": 1}
