// Line chart of a time series. The y axis starts at zero, so that small changes aren't exaggerated.

import { createElement, createSvgElement, setChildren } from "../dom.js";
import { formatNumber, formatWithUnit } from "./numbers.js";

const AXIS_MULTIPLIERS = [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10];

/** Render a series, whose `points` are [period, value] pairs. Return null if it has fewer than two. */
export function renderChart({ name, unit, scope, points }) {
  if (points.length < 2) return null;
  const axisMax = computeAxisMax(Math.max(...points.map(([, value]) => value)));
  const coordinates = scalePoints(points, axisMax);
  const valueLabel = createElement("p.chart-value");
  const marker = createElement("i.marker");

  function selectPoint(index) {
    const [period, value] = points[index];
    const [x, y] = coordinates[index];
    const periodLabel = createElement("span.nowrap", formatPeriod(period));
    setChildren(
      valueLabel,
      createElement("b", formatWithUnit(value, unit)),
      " · ",
      periodLabel,
      scope && ` · ${scope}`,
    );
    marker.style.setProperty("inset", `${y}% auto auto ${x}%`);
  }

  function selectNearestPoint({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const pointerX = (100 * (clientX - left)) / width;
    const distances = coordinates.map(([x]) => Math.abs(x - pointerX));
    selectPoint(distances.indexOf(Math.min(...distances)));
  }

  const selectLastPoint = () => selectPoint(points.length - 1);
  selectLastPoint();
  const endpoints = [points[0], points.at(-1)];
  const endpointLabels = endpoints.map(
    ([period, value]) => `${formatWithUnit(value, unit)} in ${formatPeriod(period)}`,
  );
  const yTicks = [axisMax, axisMax / 2, 0].map((value) => createElement("span", formatNumber(value, unit)));
  const xTicks = endpoints.map(([period]) => createElement("span", formatPeriod(period)));
  const pointerHandlers = { onpointermove: selectNearestPoint, onpointerleave: selectLastPoint };
  return createElement(
    "div.chart",
    { role: "img", "aria-label": `Chart of ${name}, from ${endpointLabels.join(" to ")}.` },
    valueLabel,
    createElement("div.y-axis", yTicks),
    createElement("div.plot", pointerHandlers, renderPlot(coordinates), marker),
    createElement("div.x-axis", xTicks),
  );
}

function renderPlot(coordinates) {
  return createSvgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    createSvgElement("path.gridlines", { d: "M0 0H100M0 50H100M0 100H100" }),
    createSvgElement("path.area-fill", { d: `M0 100L${coordinates.join(" ")}V100z` }),
    createSvgElement("path.line", { d: `M${coordinates.join(" ")}` }),
  );
}

/** Convert `points` to [x, y] percentages of the plot, measured from its top left corner. */
function scalePoints(points, axisMax) {
  const monthIndices = points.map(([period]) => parseMonthIndex(period));
  const monthCount = monthIndices.at(-1) - monthIndices[0];
  return points.map(([, value], index) => [
    (100 * (monthIndices[index] - monthIndices[0])) / monthCount,
    100 - (100 * value) / axisMax,
  ]);
}

/** Round `maxValue` up to one of `AXIS_MULTIPLIERS` times a power of ten. */
function computeAxisMax(maxValue) {
  const magnitude = 10 ** Math.floor(Math.log10(maxValue || 1));
  return magnitude * AXIS_MULTIPLIERS.find((multiplier) => multiplier * magnitude >= maxValue);
}

/** Convert a `period` ("2025" or "2025-09") to a count of months. */
function parseMonthIndex(period) {
  const [year, month = 1] = period.split("-");
  return 12 * Number(year) + Number(month);
}

function formatPeriod(period) {
  if (!period.includes("-")) return period;
  // "en-GB" would give "Sept", where the server writes "Sep".
  return new Date(period).toLocaleDateString("en-US", { month: "short", year: "numeric", timeZone: "UTC" });
}
