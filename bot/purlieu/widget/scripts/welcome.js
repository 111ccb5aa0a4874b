// The welcome screen, shown while the conversation is empty.

import { createButton, createElement, createErrorNotice, createIcon, setChildren } from "./dom.js";

/** `cityPromise` resolves to the response of /widget/city, which has the example questions. */
export function renderWelcome(cityPromise, sendMessage) {
  const { name: cityName, fictional: isFictional } = SERVER_CONFIG.city;
  const exampleList = createElement("ul.examples", { "aria-label": "Questions to try" });
  const renderExample = (text) =>
    createElement(
      "li",
      createButton("button", () => sendMessage(text), text, createIcon("arrowRight")),
    );
  cityPromise.then(
    ({ examples }) => setChildren(exampleList, examples.map(renderExample)),
    (error) => exampleList.replaceWith(createErrorNotice(error.message)),
  );
  const introduction =
    "Ask about an area, or say what you need. Answers come from official figures and people's own words.";
  return createElement(
    "div.welcome",
    createElement("h2", `Where in ${cityName} would suit you?`),
    createElement("p", introduction),
    exampleList,
    isFictional && createElement("p.footnotes", `${cityName} is a fictional city.`),
  );
}
