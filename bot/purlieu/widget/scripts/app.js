// The root component: header, transcript, message input and map.

import { getAnswerAreas } from "./answer/answer.js";
import { requestJson } from "./api.js";
import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { createButton, createElement, createIcon } from "./dom.js";
import { CityMap } from "./map/map.js";
import { Transcript } from "./transcript.js";
import { renderWelcome } from "./welcome.js";

export class App {
  #conversation = new Conversation(() => this.#renderConversation());
  #composer = new Composer((text) => this.#sendMessage(text));
  #placesPromise = null;
  #map;
  #mapButton;

  /** `closeButton` closes the embedded panel. The full page omits it. */
  constructor(closeButton) {
    const cityPromise = requestJson("city");
    const sendFromButton = (text) => this.#runButtonAction(() => this.#sendMessage(text));
    this.transcript = new Transcript(renderWelcome(cityPromise, sendFromButton), {
      sendMessage: sendFromButton,
      retryTurn: (turnId) => this.#runButtonAction(() => this.#conversation.retryTurn(turnId)),
      showOnMap: (areas) => this.#showOnMap(areas),
    });
    const loadMapData = () =>
      Promise.all([this.#loadPlaces(), requestJson("outlines"), cityPromise.catch(() => requestJson("city"))]);
    // In the narrow layout, sending hides the map, so the focus must move. In the wide layout it stays on the map.
    const sendFromMap = (text) => (this.#isMapView ? sendFromButton(text) : this.#sendMessage(text));
    this.#map = new CityMap(loadMapData, sendFromMap);
    const chat = createElement("div.chat", this.transcript.elements, this.#composer.element);
    const header = this.#renderHeader(closeButton);
    this.element = createElement("div.app", { "data-view": "chat" }, header, chat, this.#map.element);
  }

  /** Render and resume the stored conversation. Call this once `element` is in the document. */
  startConversation() {
    this.#renderConversation();
    this.#conversation.resumeDelivery();
    // Autocompletion is optional, so a failure is ignored and the next focus event retries.
    this.#composer.input.addEventListener("focus", () => this.#loadPlaces().catch(() => {}));
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#conversation.resumeDelivery();
    });
  }

  /** Focus the message input, or the transcript on a touch screen, where the keyboard would cover the answer. */
  moveFocus() {
    const isTouchScreen = matchMedia("(pointer: coarse)").matches;
    const target = isTouchScreen ? this.transcript.scrollContainer : this.#composer.input;
    target.focus({ preventScroll: true });
  }

  get #isMapView() {
    return this.element.dataset.view === "map";
  }

  #renderHeader(closeButton) {
    const toggleView = () => this.#setView(this.#isMapView ? "chat" : "map");
    const startNewChat = () => {
      this.#setView("chat");
      this.#runButtonAction(() => this.#conversation.clearHistory());
    };
    this.#mapButton = createButton("button.toolbar-button.labelled.show-map", toggleView, createIcon("map"), "Map");
    this.#mapButton.setAttribute("aria-pressed", false);
    const newChatButton = createButton(
      "button.toolbar-button.labelled",
      startNewChat,
      createIcon("compose"),
      "New chat",
    );
    const cityName = createElement("span", SERVER_CONFIG.city.name);
    const heading = createElement(closeButton ? "h2.brand" : "h1.brand", createIcon("logo"), "Purlieu ", cityName);
    return createElement("div.header", heading, this.#mapButton, newChatButton, closeButton);
  }

  /** Fetch the city's places once. A failure clears the cached promise, so that the next call retries. */
  #loadPlaces() {
    this.#placesPromise ??= requestJson("places").then(
      (places) => {
        this.#composer.setPlaces(places);
        return places;
      },
      (error) => {
        this.#placesPromise = null;
        throw error;
      },
    );
    return this.#placesPromise;
  }

  #sendMessage(text) {
    this.#setView("chat");
    this.#conversation.sendMessage(text);
  }

  /** Run `action`, then move the focus, because the re-render removes the focused button. */
  #runButtonAction(action) {
    action();
    this.moveFocus();
  }

  #showOnMap(areas) {
    this.#setView("map");
    this.#map.highlightAreas(areas);
    this.#mapButton.focus();
  }

  /** Set which of "chat" and "map" the narrow layout shows. */
  #setView(view) {
    this.element.dataset.view = view;
    this.#mapButton.setAttribute("aria-pressed", view === "map");
  }

  #renderConversation() {
    this.transcript.renderTurns(this.#conversation);
    const lastAnsweredTurn = this.#conversation.turns.findLast((turn) => turn.answers);
    const areas = lastAnsweredTurn?.answers.flatMap(getAnswerAreas) ?? [];
    this.#map.highlightAreas(areas, lastAnsweredTurn?.id ?? "none");
  }
}
