// DOM construction. Strings always become text nodes, so user text is never parsed as markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const ICON_PATHS = {
  logo: "M10 2.5l9.5 3.8 2 9.7-7.7 5.5-10.3-2.9-1-9.3zM12 10a2 2 0 100 4 2 2 0 000-4z",
  send: "M12 19V5M6 11l6-6 6 6",
  arrowRight: "M5 12h14M13 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  expand: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  map: "M9 4L3 6v14l6-2 6 2 6-2V4l-6 2zM9 4v14M15 6v14",
  compose: "M11 5H5v14h14v-6M18 3l3 3-8 8h-3v-3z",
};

/**
 * Create an HTML element, as in `createElement("p.note", { title }, "text", child)`.
 *
 * @param {string} selector A tag name, followed by any `.class` names.
 * @param {...*} contents An optional attribute object, then the children. In the object, `onNAME` adds an event
 *   listener and `--NAME` sets a custom property. Children may be nested in arrays, and falsy ones are skipped.
 */
export function createElement(selector, ...contents) {
  const [tagName, ...classNames] = selector.split(".");
  return populateElement(document.createElement(tagName), classNames, contents);
}

/** Create an SVG element. The parameters are those of `createElement`. */
export function createSvgElement(selector, ...contents) {
  const [tagName, ...classNames] = selector.split(".");
  return populateElement(document.createElementNS(SVG_NAMESPACE, tagName), classNames, contents);
}

function populateElement(element, classNames, contents) {
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  if (classNames.length) element.classList.add(...classNames);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // A Content-Security-Policy blocks the `style` attribute, but not `setProperty`.
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  setChildren(element, contents);
  return element;
}

/** Replace the children of `element`, flattening arrays and skipping falsy values. */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export function createIcon(iconName) {
  const path = createSvgElement("path", { d: ICON_PATHS[iconName] });
  return createSvgElement("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

export function createButton(selector, onclick, ...children) {
  return createElement(selector, { type: "button", onclick }, children);
}

export function createIconButton(iconName, label, onclick) {
  const attributes = { type: "button", "aria-label": label, title: label, onclick };
  return createElement("button.toolbar-button", attributes, createIcon(iconName));
}

export function createScreenReaderText(text) {
  return createElement("span.visually-hidden", text);
}

/** Create an error notice, with an optional `retryButton` beside its `message`. */
export function createErrorNotice(message, retryButton) {
  return createElement("div.error", createElement("p", message), retryButton);
}
