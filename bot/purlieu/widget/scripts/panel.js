// The launcher button and dialog for an embedding site. No request is sent until the dialog is first opened.

import { App } from "./app.js";
import { createElement, createIcon, createIconButton } from "./dom.js";
import { BrowserStorage } from "./storage.js";

// Keep equal to the media query for `.panel` in layout.css.
const FULL_SCREEN_MEDIA_QUERY = "(max-width: 520px), (max-height: 480px)";

export function mountPanel(root) {
  const openStateStorage = new BrowserStorage("sessionStorage", "open");
  const panel = createElement("dialog.panel", {
    "aria-label": "Purlieu",
    onclose: handleClose,
    onkeydown: handleKeyDown,
    onkeyup: stopKeyPropagation,
  });
  const launcher = createElement(
    "button.launcher",
    { type: "button", "aria-haspopup": "dialog", onclick: openPanel },
    createIcon("logo"),
    `Ask about ${SERVER_CONFIG.city.name}`,
  );
  let app;

  function openPanel() {
    if (matchMedia(FULL_SCREEN_MEDIA_QUERY).matches) panel.showModal();
    else panel.show();
    showApp();
    app.moveFocus();
  }

  function showApp() {
    launcher.hidden = true;
    openStateStorage.writeValue(true);
    if (app) {
      app.transcript.scrollToLastTurn();
      return;
    }
    app = new App(createIconButton("close", "Close", () => panel.close()));
    panel.append(app.element);
    app.startConversation();
  }

  function handleClose() {
    launcher.hidden = false;
    launcher.focus();
    openStateStorage.writeValue(false);
  }

  function handleKeyDown(event) {
    stopKeyPropagation(event);
    if (event.key === "Escape" && !event.defaultPrevented) panel.close();
  }

  root.append(launcher, panel);
  // Reopen after navigation, unless the panel would cover the page. Setting `open` doesn't move the focus.
  panel.open = openStateStorage.readValue() && !matchMedia(FULL_SCREEN_MEDIA_QUERY).matches;
  if (panel.open) showApp();
}

/** The shadow root hides the focused input from the host page, whose keyboard shortcuts would fire on typing. */
function stopKeyPropagation(event) {
  event.stopPropagation();
}
