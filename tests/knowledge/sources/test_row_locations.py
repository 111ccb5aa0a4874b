from purlieu_knowledge.build.ingest_jobs import create_ingest_jobs
from purlieu_knowledge.build.locations import list_stale_location_sources, load_location_source
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseOptions
from purlieu_knowledge.store.store import Store


def test_locate_row_prefers_full_postcode_to_its_district(town, write_file):
    write_file("home/cities/tinytown/postcodes.csv", "postcode,latitude,longitude\nN4 2AB,10.03,20")
    city, store = City.open(town), Store.open(town)
    for source in list_stale_location_sources(city, store):
        load_location_source(store, source)
    path = write_file("a.csv", "postcode,text\nn42ab,Known postcode\nN4 9ZZ,Unknown postcode")
    [job] = create_ingest_jobs(city, store, [path], ParseOptions())
    assert [document.area for document in job.documents] == ["Belmont", "Ashby"]
