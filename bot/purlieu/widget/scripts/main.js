// Entry point. channels/widget/assets.py concatenates the modules into one script, and defines SERVER_CONFIG.

import { SCRIPT_ELEMENT } from "./api.js";
import { App } from "./app.js";
import { createElement } from "./dom.js";
import { mountPanel } from "./panel.js";

function mountWidget() {
  if (document.querySelector("purlieu-widget")) return;
  const host = createElement("purlieu-widget");
  const shadowRoot = host.attachShadow({ mode: "open" });
  // Unlike a <style> element, a constructed style sheet is exempt from the host page's Content-Security-Policy.
  const styleSheet = new CSSStyleSheet();
  styleSheet.replaceSync(SERVER_CONFIG.styles);
  shadowRoot.adoptedStyleSheets = [styleSheet];
  const root = createElement("div.root", { lang: "en-GB", "data-theme": SCRIPT_ELEMENT.dataset.theme });
  shadowRoot.append(root);
  document.body.append(host);
  if ("page" in SCRIPT_ELEMENT.dataset) mountFullPage(root);
  else mountPanel(root);
}

function mountFullPage(root) {
  const app = new App();
  root.append(createElement("main.page", app.element));
  app.startConversation();
  app.moveFocus();
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mountWidget);
else mountWidget();
