// The message input: an ARIA combobox that completes place names. Enter submits, unless an option is selected.

import { buildPlaceIndex, findCompletions } from "./completion.js";
import { createElement, createIcon, setChildren } from "./dom.js";

const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

export class Composer {
  #placeIndex = [];
  #completions = { start: 0, names: [] };
  #selectedIndex = -1;
  #listbox = createElement("ul.completions", {
    id: "completions",
    role: "listbox",
    "aria-label": "Places",
    hidden: "",
  });

  constructor(sendMessage) {
    this.input = createElement("input", {
      role: "combobox",
      "aria-label": "Your message",
      "aria-autocomplete": "list",
      "aria-controls": "completions",
      "aria-expanded": false,
      placeholder: "Ask about an area, or say what you need",
      autocomplete: "off",
      enterkeyhint: "send",
      oninput: () => this.#updateCompletions(),
      onkeydown: (event) => this.#handleKeyDown(event),
      onblur: () => this.#hideOptions(),
      onclick: () => this.#hideOptions(),
    });
    const handleSubmit = (event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      this.input.value = "";
      this.#hideOptions();
      if (text) sendMessage(text);
    };
    const sendButton = createElement("button.send", { "aria-label": "Send" }, createIcon("send"));
    const field = createElement("div.field", this.#listbox, this.input, sendButton);
    this.element = createElement("form.composer", { onsubmit: handleSubmit }, field);
  }

  setPlaces(places) {
    this.#placeIndex = buildPlaceIndex(places);
  }

  #updateCompletions() {
    const { value, selectionStart } = this.input;
    const isCaretInsideWord = /^[\p{L}\p{N}]/u.test(value.slice(selectionStart));
    this.#completions = findCompletions(this.#placeIndex, isCaretInsideWord ? "" : value.slice(0, selectionStart));
    this.#renderOptions(this.#completions.names);
  }

  #hideOptions() {
    this.#renderOptions([]);
  }

  #renderOptions(names, selectedIndex = -1) {
    this.#completions.names = names;
    this.#selectedIndex = selectedIndex;
    const renderOption = (name, index) => {
      const attributes = {
        id: `place-${index}`,
        role: "option",
        "aria-selected": index === selectedIndex,
        // By default, mousedown blurs the input, which would hide the listbox before the click event.
        onmousedown: (event) => event.preventDefault(),
        onclick: () => this.#acceptCompletion(name),
      };
      return createElement("li", attributes, name);
    };
    setChildren(this.#listbox, names.map(renderOption));
    this.#listbox.hidden = !names.length;
    this.input.setAttribute("aria-expanded", names.length > 0);
    this.input.setAttribute("aria-activedescendant", selectedIndex < 0 ? "" : `place-${selectedIndex}`);
  }

  #handleKeyDown(event) {
    const { names } = this.#completions;
    const index = this.#selectedIndex;
    if (!names.length || event.isComposing) return;
    if (CARET_KEYS.includes(event.key)) {
      this.#hideOptions();
      return;
    }
    if (event.key === "ArrowDown") this.#renderOptions(names, (index + 1) % names.length);
    else if (event.key === "ArrowUp") this.#renderOptions(names, (index < 1 ? names.length : index) - 1);
    else if (event.key === "Tab" && !event.shiftKey) this.#acceptCompletion(names[Math.max(index, 0)]);
    else if (event.key === "Enter" && index >= 0) this.#acceptCompletion(names[index]);
    else if (event.key === "Escape") this.#hideOptions();
    else return;
    event.preventDefault();
  }

  #acceptCompletion(name) {
    const { value, selectionStart } = this.input;
    const replacement = selectionStart < value.length ? name : `${name} `;
    this.input.setRangeText(replacement, this.#completions.start, selectionStart, "end");
    this.#hideOptions();
  }
}
