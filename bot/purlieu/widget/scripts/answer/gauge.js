// A gauge that shows an indicator's value between the city's 5th percentile, median and 95th percentile.

import { createElement } from "../dom.js";
import { formatNumber } from "./numbers.js";

// Both are offsets from the centre, as percentages of the gauge's width.
const PERCENTILE_OFFSET = 42;
const OUTLIER_OFFSET = 49;
const MAX_SHORT_TICK_LENGTH = 6;

export function renderGauge(indicator) {
  const numbers = [indicator.value, indicator.low, indicator.median, indicator.high];
  const [value, low, median, high] = numbers.map((number) => formatNumber(number, indicator.unit));
  const cityRange = `Across ${SERVER_CONFIG.city.name}: low ${low}, middle ${median}, high ${high}.`;
  const attributes = {
    role: "img",
    "aria-label": `${indicator.name}: ${value}. ${cityRange}`,
    "--marker-position": `${computeMarkerPosition(indicator)}%`,
  };
  const ticks = [renderTick("low", low), renderTick("middle", median), renderTick("high", high)];
  return createElement(
    "div.gauge",
    attributes,
    createElement("div.scale", createElement("b", value)),
    createElement(high.length > MAX_SHORT_TICK_LENGTH ? "div.ticks.long" : "div.ticks", ticks),
  );
}

function renderTick(label, formattedValue) {
  return createElement("span", createElement("i", `${label} `), formattedValue);
}

/** Return a percentage of the gauge's width. Each half has a separate linear scale, because the data is skewed. */
function computeMarkerPosition({ value, low, median, high }) {
  if (value === median) return 50;
  if (value < low || value > high) return 50 + Math.sign(value - median) * OUTLIER_OFFSET;
  const halfRange = value < median ? median - low : high - median;
  return 50 + (PERCENTILE_OFFSET * (value - median)) / halfRange;
}
