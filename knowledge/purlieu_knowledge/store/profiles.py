"""Storage of profiles, their verdicts and the indicator values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import RowMapping, Table, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.store import schema
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.profiles import Profile, Verdict

IndicatorsByArea = Mapping[str, Mapping[str, IndicatorValue]]
"""The values of each area and borough, by indicator id."""


def replace_rows(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Replace the whole content of `table` with `rows`."""
    connection.execute(table.delete())
    if row_list := list(rows):
        connection.execute(table.insert(), row_list)


def write_indicator_values(connection: Connection, indicators_by_area: IndicatorsByArea) -> None:
    rows = (
        _indicator_value_to_row(value, area)
        for area, indicators in indicators_by_area.items()
        for value in indicators.values()
    )
    replace_rows(connection, schema.indicator_values, rows)


def write_profiles(connection: Connection, profiles: Iterable[Profile]) -> None:
    """Replace all stored profiles and verdicts."""
    profile_rows = []
    verdict_rows: list[dict[str, Any]] = []
    for profile in profiles:
        profile_rows.append({"area": profile.area, "voices": profile.author_count, "terms": profile.terms})
        verdict_rows += map(_verdict_to_row, profile.verdicts.values())
    replace_rows(connection, schema.profiles, profile_rows)
    replace_rows(connection, schema.verdicts, verdict_rows)


def load_stored_profiles(
    connection: Connection, indicators_by_area: IndicatorsByArea, aspects: Iterable[Aspect]
) -> dict[str, Profile]:
    """Return a profile for each key of `indicators_by_area`, with a verdict on each of `aspects`.

    A verdict that is not stored is "unknown". The profiles reference the given indicator values without copying them.
    """
    stored_verdicts: dict[str, dict[Aspect, Verdict]] = defaultdict(dict)
    for row in connection.execute(select(schema.verdicts)).mappings():
        verdict = _row_to_verdict(row, indicators_by_area.get(row["area"], {}))
        stored_verdicts[verdict.area][verdict.aspect] = verdict
    profile_rows = {row["area"]: row for row in connection.execute(select(schema.profiles)).mappings()}

    aspect_order = tuple(aspects)
    profiles = {}
    for area, indicators in indicators_by_area.items():
        profile_row = profile_rows.get(area)
        profiles[area] = Profile(
            area=area,
            verdicts={aspect: stored_verdicts[area].get(aspect) or Verdict(area, aspect) for aspect in aspect_order},
            indicators=indicators,
            author_count=profile_row["voices"] if profile_row else 0,
            terms=tuple(profile_row["terms"]) if profile_row else (),
        )
    return profiles


def _indicator_value_to_row(value: IndicatorValue, area: str) -> dict[str, Any]:
    return {
        "area": area,
        "measure": value.indicator_id,
        "value": value.value,
        "unit": value.unit,
        "period": value.period,
        "source": value.source,
        "estimate": value.is_estimate,
        "scope": value.scope,
        "rank": value.rank,
    }


def _verdict_to_row(verdict: Verdict) -> dict[str, Any]:
    first_year, last_year = verdict.years or (None, None)
    return {
        "area": verdict.area,
        "aspect": verdict.aspect,
        "verdict": verdict.verdict,
        "basis": verdict.basis,
        "score": verdict.score,
        "low": verdict.low,
        "high": verdict.high,
        "positive": verdict.positive_count,
        "negative": verdict.negative_count,
        "speakers": verdict.author_counts_by_role,
        "first_year": first_year,
        "last_year": last_year,
        "measures": " ".join(value.indicator_id for value in verdict.indicators),
        "felt": verdict.opinion_divergence,
        "missing": verdict.missing_indicator,
    }


def _row_to_verdict(row: RowMapping, indicators: Mapping[str, IndicatorValue]) -> Verdict:
    indicator_ids = row["measures"].split()
    return Verdict(
        area=row["area"],
        aspect=row["aspect"],
        verdict=row["verdict"],
        basis=row["basis"],
        score=row["score"],
        low=row["low"],
        high=row["high"],
        positive_count=row["positive"],
        negative_count=row["negative"],
        author_counts_by_role=row["speakers"],
        years=(row["first_year"], row["last_year"]) if row["first_year"] else None,
        indicators=tuple(indicators[indicator_id] for indicator_id in indicator_ids if indicator_id in indicators),
        opinion_divergence=row["felt"],
        missing_indicator=row["missing"],
    )
