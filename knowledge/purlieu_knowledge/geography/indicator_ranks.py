"""Rank each place's indicator values against those of the rest of the city."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.values.indicators import Indicator, IndicatorValue

ESTIMATE_MARKER = "estimated"
"""Ends the scope of one estimated value among published ones, as in "1780 (NW1, estimated)"."""

_MIN_VALUE_ROUNDED_TO_THOUSANDS = 100_000


def rank_indicator_values(
    rows: Iterable[Row], gazetteer: Gazetteer, indicators: Mapping[str, Indicator]
) -> dict[str, dict[str, IndicatorValue]]:
    """Return the values in the `rows` of figures.csv, by place name and then by indicator id.

    Areas are ranked among areas, and boroughs among boroughs. An empty cell has no entry.
    """
    cells_by_group: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for row in rows:
        place = gazetteer[row["place"]]
        for column, cell in row.items():
            if cell and column != "place":
                cells_by_group[column, place.kind][place.name] = cell
    values: dict[str, dict[str, IndicatorValue]] = {place.name: {} for place in gazetteer if place.has_profile}
    for (indicator_id, _), cells_by_place in cells_by_group.items():
        ranked_values = _rank_cells(indicators[indicator_id], cells_by_place.values())
        for place_name, value in zip(cells_by_place, ranked_values, strict=True):
            values[place_name][indicator_id] = value
    return values


def _rank_cells(indicator: Indicator, cells: Iterable[str]) -> list[IndicatorValue]:
    """Parse and rank one indicator's cells. A cell is a number, optionally followed by its scope: "1780 (NW1)"."""
    numbers, _, scopes = zip(*(cell.partition(" ") for cell in cells), strict=True)
    values = np.array(numbers, float)
    sorted_values = np.sort(values)
    # The mean of the left and right insertion points counts ties as half.
    index_sums = sorted_values.searchsorted(values, "left") + sorted_values.searchsorted(values, "right")
    ranks = index_sums / (2 * len(values))
    # A median sale price of 520,497 would imply more precision than the data has.
    decimals = -3 if sorted_values[0] >= _MIN_VALUE_ROUNDED_TO_THOUSANDS else indicator.decimals
    low, median, high = np.percentile(values, (5, 50, 95)).round(decimals).tolist()
    return [
        IndicatorValue(
            indicator_id=indicator.id,
            name=indicator.name,
            value=value,
            unit=indicator.unit,
            period=indicator.period,
            source=indicator.source,
            is_estimate=indicator.is_estimate or scope.endswith(f"{ESTIMATE_MARKER})"),
            scope=scope[1:-1].removesuffix(ESTIMATE_MARKER).removesuffix(", ") or None,
            rank=round(rank, 3),
            low=low,
            median=median,
            high=high,
        )
        for value, scope, rank in zip(values.tolist(), scopes, ranks.tolist(), strict=True)
    ]
