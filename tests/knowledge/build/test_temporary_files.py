from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.build.temporary_files import open_download_directory


def test_run_build_deletes_orphaned_download_but_not_active_one(town, write_file):
    orphaned_path = write_file("home/state/tinytown/live/listings.csv", "host_name\nWilhelmina")
    run_build(town)
    assert not orphaned_path.exists()
    with open_download_directory(town) as directory:
        active_path = directory / "listings.csv"
        active_path.touch()
        run_build(town)
        assert active_path.exists()
