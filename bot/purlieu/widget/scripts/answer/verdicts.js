// A verdict's colour, badge and bar of opinion counts.

import { createElement } from "../dom.js";

const DESCRIPTIVE_TONES = { positive: "neutral-high", mixed: "neutral-medium", negative: "neutral-low" };

/** Return the `data-tone` for a judgement or polarity. Descriptive aspects, such as "posh", get neutral colours. */
export function getTone(aspect, judgement) {
  const tone = isDescriptiveAspect(aspect) ? DESCRIPTIVE_TONES[judgement] : judgement;
  return tone ?? "unknown";
}

export function renderBadge({ aspect, verdict: judgement }, label) {
  return createElement("span.badge", { "data-tone": getTone(aspect, judgement) }, label);
}

/** Render the counts of positive and negative authors as a stacked bar. Return null if both are 0. */
export function renderOpinionBar(verdict) {
  const { aspect, positive: positiveCount, negative: negativeCount } = verdict;
  if (!positiveCount && !negativeCount) return null;
  const [positiveLabel, negativeLabel] = verdict.count_labels ?? [`${positiveCount} positive`, `${negativeCount} negative`];
  const renderSegment = (count, polarity) =>
    count && createElement("i", { "data-tone": getTone(aspect, polarity), "--share": count });
  return createElement(
    isBasedOnOpinions(verdict) ? "div.opinion-bar" : "div.opinion-bar.low-count",
    { role: "img", "aria-label": `People: ${positiveLabel}, ${negativeLabel}` },
    createElement("span", positiveLabel),
    createElement("div.bar", renderSegment(positiveCount, "positive"), renderSegment(negativeCount, "negative")),
    createElement("span", negativeLabel),
  );
}

/** Return whether there were enough opinions to contribute to the verdict. */
export function isBasedOnOpinions({ basis }) {
  return basis === "opinions" || basis === "both";
}

function isDescriptiveAspect(aspect) {
  return SERVER_CONFIG.descriptiveAspects.includes(aspect);
}
