// Quotes and their attributions.

import { createElement } from "../dom.js";
import { getTone } from "./verdicts.js";

export function renderQuotes(quotes) {
  return quotes.length ? createElement("div.quotes", quotes.map(renderQuote)) : null;
}

function renderQuote({ text, credit, url, aspect, polarity }) {
  // URLs come from ingested data, and another scheme, such as "javascript:", could run code.
  const isHttpUrl = /^https?:\/\//i.test(url ?? "");
  const linkAttributes = { href: url, target: "_blank", rel: "noopener noreferrer nofollow ugc" };
  return createElement(
    "figure.quote",
    { "data-tone": getTone(aspect, polarity) },
    createElement("blockquote", { dir: "auto" }, text),
    createElement("figcaption", isHttpUrl ? createElement("a", linkAttributes, credit) : credit),
  );
}
