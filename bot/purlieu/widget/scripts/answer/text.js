// Inline styling of an Answer's text. The wording is never changed.

import { createElement } from "../dom.js";

const PARENTHESIS_OR_CODE_PATTERN = /(\((?:[^()]|\([^()]*\))*\)|`[^`]+`)/;
const MAX_NOWRAP_LENGTH = 24;

/** Return the nodes for `text`, with parentheses in <small> and backticked spans in <code>. */
export function renderText(text) {
  // `split` puts the captured matches at the odd indices.
  return text.split(PARENTHESIS_OR_CODE_PATTERN).map((segment, index) => {
    if (index % 2 === 0) return segment;
    if (segment.startsWith("`")) return createElement("code", segment.slice(1, -1));
    return createElement(segment.length <= MAX_NOWRAP_LENGTH ? "small.nowrap" : "small", segment);
  });
}

export function renderParagraph(text) {
  return createElement("p", renderText(text));
}

/** Return the nodes for `text`, with `emphasis` in bold. `emphasis` must be empty or a substring of `text`. */
export function renderEmphasizedText(text, emphasis) {
  if (!emphasis) return renderText(text);
  const start = text.indexOf(emphasis);
  const end = start + emphasis.length;
  return [renderText(text.slice(0, start)), createElement("b", emphasis), renderText(text.slice(end))];
}
