// One renderer for each value of a section's `layout`. The destructured keys are those of docs/api.md.

import { createElement, createScreenReaderText } from "../dom.js";
import { renderChart } from "./chart.js";
import { renderGauge } from "./gauge.js";
import { renderQuotes } from "./quotes.js";
import { renderEmphasizedText, renderParagraph } from "./text.js";
import { getTone, isBasedOnOpinions, renderBadge, renderOpinionBar } from "./verdicts.js";

const SECTION_RENDERERS = {
  plain: renderPlainSection,
  verdict: renderVerdictCard,
  traits: renderTraitsCard,
  contest: renderComparisonCard,
  tallies: renderOpinionCounts,
  listed: renderResultCard,
};

/** Render `section`. `sendMessage` is null if its answer is no longer interactive. */
export function renderSection(section, sendMessage) {
  return SECTION_RENDERERS[section.layout](section, sendMessage);
}

/** Render a line, with a gauge below it if it has an indicator value. */
function renderLine({ label, words: body, stress: emphasis, figure: indicator }) {
  const labelNodes = label && [createElement("b", `${label}:`), " "];
  const paragraph = createElement("p", labelNodes, renderEmphasizedText(body, emphasis));
  return indicator ? createElement("div.indicator", paragraph, renderGauge(indicator)) : paragraph;
}

function renderPlainSection({ heading, lines, quotes, series }) {
  const isCard = heading || quotes.length || lines.some((line) => line.figure);
  return createElement(
    isCard ? "section.card" : "section.plain-section",
    heading && createElement("h3", heading),
    series.map(renderChart),
    lines.map(renderLine),
    renderQuotes(quotes),
  );
}

function renderVerdictCard({ title, outcome, verdict, lines, said: opinionSummaries, quotes }) {
  const hasOpinions = opinionSummaries.length || quotes.length;
  return createElement(
    "section.card.verdict",
    createElement("h3", title, createScreenReaderText(": "), renderBadge(verdict, outcome)),
    lines.map(renderLine),
    hasOpinions &&
      createElement(
        "div.opinions",
        renderOpinionBar(verdict),
        opinionSummaries.map(renderParagraph),
        renderQuotes(quotes),
      ),
  );
}

function renderTraitsCard({ title, lines, quotes }) {
  const traitList = createElement("ul", lines.map(renderTrait));
  return createElement("section.card.traits", createElement("h3", title), traitList, renderQuotes(quotes));
}

function renderTrait({ label, words: body, verdict }) {
  return createElement(
    "li",
    { "data-tone": getTone(verdict.aspect, verdict.verdict) },
    createElement("b", label),
    createScreenReaderText(": "),
    renderParagraph(body),
    isBasedOnOpinions(verdict) && renderOpinionBar(verdict),
  );
}

function renderComparisonCard({ title, outcome, lines, quotes }) {
  return createElement(
    "section.card.comparison",
    createElement("h3", title, createScreenReaderText(": "), createElement("span.outcome", outcome)),
    createElement("div.columns", lines.map(renderComparisonColumn)),
    renderQuotes(quotes),
  );
}

/** Render one area of a comparison. It always has five rows, so that the subgrid aligns the columns. */
function renderComparisonColumn({ label, words: body, details, verdict, figure: indicator }) {
  return createElement(
    "div.column",
    createElement("h4", label),
    createElement("div", renderBadge(verdict, body)),
    createElement("div", indicator && renderGauge(indicator)),
    createElement("div.details", details.map(renderParagraph)),
    createElement("div", renderOpinionBar(verdict)),
  );
}

function renderOpinionCounts({ lines }) {
  const rows = lines.map(({ text, verdict }) => [renderOpinionBar(verdict), createElement("p", text)]);
  return createElement("section.opinion-counts", rows);
}

function renderResultCard(section, sendMessage) {
  const keyFacts = section.details.map((detail) => createElement("li", detail));
  return createElement(
    "section.card.result",
    renderResultHeading(section, sendMessage),
    keyFacts.length && createElement("ul.key-facts", keyFacts),
    section.series.map(renderChart),
    section.lines.map(renderLine),
    renderQuotes(section.quotes),
  );
}

function renderResultHeading({ position, title, area, where: areaLocation }, sendMessage) {
  const question = `Tell me about ${area}`;
  const buttonAttributes = { type: "button", title: question, onclick: () => sendMessage(question) };
  const titleNode = sendMessage ? createElement("button", buttonAttributes, title) : title;
  return createElement(
    "h3",
    createElement("span.position", `${position}`, createScreenReaderText(". ")),
    createElement("span", titleNode, " ", areaLocation && createElement("small", `(${areaLocation})`)),
  );
}
