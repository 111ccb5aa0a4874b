"""Read the sheets of an Excel workbook as a person sees them: without hidden rows, and with merged cells filled."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from purlieu_knowledge.tabular.files import read_all_bytes
from purlieu_knowledge.tabular.grids import format_cell
from purlieu_knowledge.tabular.headers import NumberedCells


class Sheet:
    """One sheet of a workbook that openpyxl opened in read-only mode."""

    def __init__(self, worksheet: Any) -> None:
        self._worksheet = worksheet
        self.name: str = worksheet.title
        self.is_hidden = worksheet.sheet_state != "visible"

    @property
    def hidden_row_count(self) -> int:
        return len(self._layout[0])

    def read_cells(self) -> Iterator[NumberedCells]:
        """Yield the visible rows. A cell that is merged over several rows repeats its value in each."""
        hidden_row_numbers, merges_by_first_row = self._layout
        # The last row number and the value of the latest merged cell, by column index.
        merged_values: dict[int, tuple[int, str]] = {}
        # Some programs write incorrect sheet dimensions, which would truncate the rows.
        self._worksheet.reset_dimensions()
        for row_number, values in enumerate(self._worksheet.values, 1):
            cells = list(map(format_cell, values))
            for column_index, last_row_number in merges_by_first_row.get(row_number, ()):
                if column_index < len(cells):
                    merged_values[column_index] = (last_row_number, cells[column_index])
            for column_index, (last_row_number, value) in merged_values.items():
                if row_number <= last_row_number and any(cells):
                    cells += [""] * (column_index + 1 - len(cells))
                    cells[column_index] = value
            if row_number not in hidden_row_numbers:
                yield row_number, cells

    @cached_property
    def _layout(self) -> tuple[set[int], dict[int, list[tuple[int, int]]]]:
        """The hidden non-empty rows, and the column index and last row of each merged cell by its first row.

        openpyxl exposes these only for a workbook that it holds wholly in memory, so they are read from the XML.
        """
        from openpyxl.utils import range_boundaries

        hidden_row_numbers = set()
        merges_by_first_row = defaultdict(list)
        row_number = 0
        with self._worksheet._get_source() as source:
            for _, element in iterparse(source):
                tag = element.tag.rpartition("}")[2]
                if tag == "row":
                    row_number = int(element.get("r", row_number + 1))
                    if element.get("hidden") in ("1", "true") and any(element.itertext()):
                        hidden_row_numbers.add(row_number)
                    element.clear()
                elif tag == "mergeCell":
                    first_column, first_row, _, last_row = range_boundaries(element.get("ref"))
                    merges_by_first_row[first_row].append((first_column - 1, last_row))
        return hidden_row_numbers, merges_by_first_row


def read_sheets(path: Path) -> list[Sheet]:
    """Return every sheet of the workbook at `path`, including the hidden ones."""
    import openpyxl

    content = read_all_bytes(path, suggested_format="CSV")
    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return list(map(Sheet, workbook.worksheets))
