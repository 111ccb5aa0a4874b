"""Open a possibly compressed file, detect its encoding, and read it within size limits."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import charset_normalizer
from xopen import xopen

from purlieu_knowledge.tabular.errors import SizeLimitError, UnsupportedFormatError

MAX_ROW_CHARS = 1_000_000
MAX_FILE_BYTES = 20 * 2**30
MAX_IN_MEMORY_BYTES = 256 * 2**20

_COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
_ENCODINGS_BY_PREFERENCE = ["utf_8", "utf_16", "cp1252", "cp1250", "mac_roman"]
_UNICODE_ENCODINGS = ("utf_8", "utf_16")
_CONTRACTION = re.compile("[a-zI]’[a-z]")
_BLOCK_BYTES = 2**16
_LOOKAHEAD_BYTES = 2**10
_NON_ASCII_BYTES = bytes(range(128, 256))


def get_uncompressed_path(path: Path) -> Path:
    """Return `path` without its compression suffix or, for a ZIP archive, the name of its member."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        with ZipFile(path) as archive:
            return Path(_get_single_member(archive))
    return path.with_suffix("") if suffix in _COMPRESSION_SUFFIXES else path


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    """Open `path` as a stream of decompressed bytes."""
    if path.suffix.lower() == ".zip":
        with ZipFile(path) as archive, archive.open(_get_single_member(archive)) as member:
            yield member
    else:
        with xopen(path, "rb", threads=0) as file:
            yield file


def read_all_bytes(path: Path, suggested_format: str) -> bytes:
    """Return the decompressed content of a file whose format can't be streamed.

    Raises:
        SizeLimitError: If the content exceeds `MAX_IN_MEMORY_BYTES`. The message recommends `suggested_format`.
    """
    with open_binary(path) as file:
        content = file.read(MAX_IN_MEMORY_BYTES + 1)
    if len(content) > MAX_IN_MEMORY_BYTES:
        raise SizeLimitError(
            path.name, f"the size exceeds {MAX_IN_MEMORY_BYTES >> 20} MB. Save it as {suggested_format}."
        )
    return content


def detect_encoding(path: Path) -> str:
    """Return the codec name for `path`: UTF-8 with an optional BOM, UTF-16, or else the most legible code page.

    Raises:
        UnsupportedFormatError: If the content is valid in none of them.
    """
    sample = _read_non_ascii_sample(path)
    matches = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS_BY_PREFERENCE, threshold=100)
    matches_by_encoding = {encoding: match for match in matches for encoding in match.could_be_from_charset}
    if not matches_by_encoding:
        raise UnsupportedFormatError(path.name, "the content isn't text. Save it as CSV in UTF-8, or as .xlsx.")

    def rank_encoding(encoding: str) -> tuple[bool, int, float, int]:
        match = matches_by_encoding[encoding]
        # `chaos` alone can prefer "donít" to "don’t", which would hide a negation.
        scores = (0, 0.0) if encoding in _UNICODE_ENCODINGS else (-len(_CONTRACTION.findall(str(match))), match.chaos)
        return encoding not in _UNICODE_ENCODINGS, *scores, _ENCODINGS_BY_PREFERENCE.index(encoding)

    return min(matches_by_encoding, key=rank_encoding).replace("utf_8", "utf_8_sig")


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Yield the lines of `path` with their terminators and without NUL characters.

    Raises:
        SizeLimitError: If a line exceeds `MAX_ROW_CHARS`, or the total exceeds `MAX_FILE_BYTES`.
    """
    total_chars = 0
    with open_binary(path) as file, io.TextIOWrapper(file, encoding, newline="") as text_file:
        lines = iter(partial(text_file.readline, MAX_ROW_CHARS + 1), "")
        for line_number, line in enumerate(lines, 1):
            if len(line) > MAX_ROW_CHARS:
                raise SizeLimitError(path.name, f"the row exceeds {MAX_ROW_CHARS:,} characters.", line_number)
            total_chars += len(line)
            if total_chars > MAX_FILE_BYTES:
                raise SizeLimitError(path.name, f"the uncompressed size exceeds {MAX_FILE_BYTES >> 30} GB. Split it.")
            yield line.replace("\0", "")


def _read_non_ascii_sample(path: Path) -> bytes:
    """Return the first block that contains a non-ASCII byte, since ASCII doesn't distinguish the encodings."""
    with open_binary(path) as file:
        blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
        for block in islice(blocks, MAX_FILE_BYTES // _BLOCK_BYTES):
            if not block.isascii():
                sample = block + file.read(_LOOKAHEAD_BYTES)
                # Unless the file ends here, the sample may end inside a multi-byte character.
                return sample.rstrip(_NON_ASCII_BYTES) if len(sample) > _BLOCK_BYTES else sample
    return b""


def _get_single_member(archive: ZipFile) -> str:
    names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
    if len(names) != 1:
        raise UnsupportedFormatError(
            str(archive.filename), f"the archive has {len(names)} files, expected 1. Unzip it, and pass the files."
        )
    return names[0]
