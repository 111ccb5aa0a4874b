// Render an Answer. These modules control layout only: every statement on the page comes from the server.

import { createButton, createElement, createIcon, createScreenReaderText } from "../dom.js";
import { renderSection } from "./sections.js";
import { renderParagraph, renderText } from "./text.js";

const MAX_SHORT_HEADLINE_LENGTH = 150;

/** Render `answer`. Its buttons are omitted unless `isInteractive` is true. */
export function renderAnswer(answer, actions, isInteractive) {
  const sendMessage = isInteractive ? actions.sendMessage : null;
  const headlineSelector = answer.headline.length > MAX_SHORT_HEADLINE_LENGTH ? "h2.headline.long" : "h2.headline";
  const chips = answer.chips.map((chip) => renderChip(chip, sendMessage));
  const sections = answer.sections.map((section) => renderSection(section, sendMessage));
  const buttons = isInteractive ? renderFollowUpButtons(answer, actions) : [];
  return createElement(
    "article.answer",
    { "data-kind": answer.kind },
    createElement(headlineSelector, renderText(answer.headline)),
    chips.length && createElement("ul.chips", { "aria-label": "Looking for" }, chips),
    answer.notes.length && createElement("div.notes", answer.notes.map(renderParagraph)),
    sections.length && createElement("div.sections", sections),
    answer.footnotes.length && createElement("div.footnotes", answer.footnotes.map(renderParagraph)),
    buttons.length && createElement("div.suggestions", { role: "group", "aria-label": "Ask next" }, buttons),
  );
}

function renderFollowUpButtons(answer, { sendMessage, showOnMap }) {
  const buttons = answer.suggestions.map((text) => createButton("button.suggestion", () => sendMessage(text), text));
  const areas = getAnswerAreas(answer);
  if (areas.length) {
    buttons.push(
      createButton("button.suggestion.show-map", () => showOnMap(areas), createIcon("map"), "Show on the map"),
    );
  }
  return buttons;
}

/** Render a chip as a button that removes its constraint, or as static text if `sendMessage` is null. */
function renderChip({ label, remove: removalMessage }, sendMessage) {
  if (!sendMessage) return createElement("li", createElement("span.chip", label));
  const attributes = { type: "button", title: removalMessage, onclick: () => sendMessage(removalMessage) };
  const button = createElement(
    "button.chip",
    attributes,
    createScreenReaderText("Remove "),
    label,
    createIcon("close"),
  );
  return createElement("li", button);
}

/** Return an answer's areas as {name, position}. Only those in a numbered list have a `position`. */
export function getAnswerAreas({ areas, sections }) {
  const rankedAreas = sections.filter(({ area }) => area).map(({ area, position }) => ({ name: area, position }));
  return [...rankedAreas, ...areas.map((name) => ({ name }))];
}
