import hashlib

import pytest

from purlieu_knowledge.digests import compute_digest


def test_compute_digest_hashes_values_then_files(write_file):
    paths = [write_file("a.txt", "first"), write_file("b.txt", "second")]
    assert compute_digest([1, "x"], paths) == hashlib.sha256(b"[1, 'x']firstsecond").hexdigest()


def test_compute_digest_rejects_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        compute_digest([], [tmp_path / "missing.yml"])
