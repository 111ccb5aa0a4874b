"""Read England's mainstream state schools, with their latest Ofsted inspection and their GCSE results."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

_EXCLUDED_TYPES = r"independent|special|referral|alternative provision|16.{1,4}19"
_CATEGORIES_BY_PHASE = {
    "primary": ["primary_school"],
    "secondary": ["secondary_school"],
    "all-through": ["primary_school", "secondary_school"],
    "nursery": ["nursery"],
}
_INSPECTION = re.compile(r"\((?P<date>\d+ \w+ \d{4})\): (?P<outcome>[^|]+)")
_GRADES = "Outstanding|Good|Requires improvement|Inadequate"
_OVERALL_GRADE = re.compile(rf"^(?:School remains )?({_GRADES})")
_EDUCATION_GRADE = re.compile(rf"quality of education ({_GRADES})")
_ACHIEVEMENT_GRADE = re.compile(r"Achievement: ([^,]+)")
_NO_FAITH = ("Does not apply", "None")


class Inspection(NamedTuple):
    """A school's latest inspection."""

    summary: str
    grade: str | None = None
    """The overall grade. Since September 2024, inspections give none."""
    partial_grade: str | None = None
    """If there is no overall grade, the grade for quality of education, or for achievement on a report card."""


def read_state_schools(points_path: Path, results_path: Path) -> pd.DataFrame:
    """Return one row for each school and category.

    The columns are a named place's, without `source`, plus `grade`, `partial_grade`, `attainment_8` and `is_selective`.
    """
    points = pd.read_parquet(points_path, filters=[("type", "=", "school")])
    school_types = points["info"].str.split(", ").str[1]
    points = points[~school_types.str.contains(_EXCLUDED_TYPES, case=False) & points.subtype.isin(_CATEGORIES_BY_PHASE)]
    results_by_urn = {str(school["urn"]): school for school in json.loads(results_path.read_bytes())}
    rows = []
    for point in points.itertuples():
        results = results_by_urn.get(point.id, {})
        inspection = parse_latest_inspection(point.info)
        for category in _CATEGORIES_BY_PHASE[point.subtype]:
            is_secondary = category == "secondary_school"
            attainment_8 = results.get("ks4_att8") if is_secondary else None
            is_selective = is_secondary and results.get("admissions") == "Selective"
            details = [
                f"Ofsted: {inspection.summary}",
                f"Attainment 8: {attainment_8:g}" if attainment_8 else None,
                "selective" if is_selective else None,
                results["gender"].lower() if results.get("gender") in ("Boys", "Girls") else None,
                None if results.get("religious_character") in _NO_FAITH else results.get("religious_character"),
            ]
            rows.append(
                {
                    "key": point.id,
                    "category": category,
                    "name": point.name,
                    "detail": "; ".join(filter(None, details)),
                    "latitude": point.lat,
                    "longitude": point.lon,
                    "grade": inspection.grade,
                    "partial_grade": inspection.partial_grade,
                    "attainment_8": attainment_8 or None,
                    "is_selective": is_selective,
                }
            )
    return pd.DataFrame(rows)


def parse_latest_inspection(description: str) -> Inspection:
    """Parse the newest of the inspections in `description`. An older grade is never presented as current."""
    inspections = [
        (pd.Timestamp(match["date"]), match["outcome"].strip()) for match in _INSPECTION.finditer(description)
    ]
    if not inspections:
        return Inspection("not yet inspected")
    date, outcome = max(inspections)
    if match := _OVERALL_GRADE.search(outcome):
        return Inspection(f"{match[1]}, {date.year}", grade=match[1])
    if match := _EDUCATION_GRADE.search(outcome):
        return Inspection(f"{match[1]} for quality of education, {date.year}", partial_grade=match[1])
    if match := _ACHIEVEMENT_GRADE.search(outcome):
        return Inspection(f"{match[1].lower()} for achievement, {date.year}", partial_grade=match[1])
    return Inspection(f"{outcome.lower()}, no grade given, {date.year}")
