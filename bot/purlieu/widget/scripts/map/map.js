// The SVG map of the city. Its data is loaded when it first becomes visible.

import {
  createButton,
  createElement,
  createErrorNotice,
  createIconButton,
  createSvgElement,
  setChildren,
} from "../dom.js";
import { addGestureListeners } from "./gestures.js";
import { renderLabels } from "./labels.js";
import { Shading } from "./shading.js";
import { buildShapes, findNeighbour } from "./shapes.js";
import { Viewport } from "./viewport.js";

const ARROW_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_FACTOR = 1.6;
const KEYBOARD_HELP = "Arrow keys move between areas, Enter asks about one, and plus and minus zoom.";

export class CityMap {
  element = createElement("div.map", { role: "region", "aria-label": "Map" });
  #rootLayer = createSvgElement("g");
  #highlightLayer = createSvgElement("g.highlights");
  #activeLayer = createSvgElement("g.active-outline");
  #labelLayer = createElement("div.labels", { "aria-hidden": true });
  #readout = createElement("p.readout", { "aria-live": "polite" });
  #highlightedAreas = [];
  #highlightedShapes = [];
  #highlightedTurnId;
  #shapesByName;
  #areaShapes;
  #activeShape;
  #shading;
  #viewport;
  #loadPromise;
  #loadMapData;
  #sendMessage;

  /** `loadMapData` returns a promise of the responses of /widget/places, /widget/outlines and /widget/city. */
  constructor(loadMapData, sendMessage) {
    this.#loadMapData = loadMapData;
    this.#sendMessage = sendMessage;
    new ResizeObserver(() => this.#renderIfVisible()).observe(this.element);
  }

  /** Highlight `areas` and zoom to them. A repeated `turnId` is ignored, which preserves the user's pan and zoom. */
  highlightAreas(areas, turnId) {
    if (turnId && turnId === this.#highlightedTurnId) return;
    this.#highlightedTurnId = turnId ?? this.#highlightedTurnId;
    this.#highlightedAreas = areas;
    this.#renderIfVisible();
  }

  async #renderIfVisible() {
    if (!this.element.clientWidth) return;
    try {
      this.#loadPromise ??= this.#loadMapData().then((responses) => this.#buildMap(...responses));
      await this.#loadPromise;
    } catch (error) {
      this.#loadPromise = null;
      const retryButton = createButton("button.suggestion", () => this.#renderIfVisible(), "Load the map");
      setChildren(this.element, createErrorNotice(error.message, retryButton));
      return;
    }
    this.#highlightedShapes = this.#highlightedAreas
      .filter(({ name }) => this.#shapesByName.has(name))
      .map((area) => ({ ...this.#shapesByName.get(area.name), ...area }));
    const outlines = this.#highlightedShapes.map(({ element }) => element.cloneNode());
    setChildren(this.#highlightLayer, outlines);
    this.#viewport.fitVertices(this.#highlightedShapes.flatMap(({ vertices }) => vertices));
  }

  #buildMap(places, outlines, { aspects }) {
    const { shapes, layers } = buildShapes(places, outlines);
    this.#shapesByName = new Map(shapes.map((shape) => [shape.name, shape]));
    this.#areaShapes = shapes.filter(({ kind }) => kind === "area");
    this.#shading = new Shading(aspects, this.#areaShapes);
    setChildren(this.#rootLayer, layers, this.#highlightLayer, this.#activeLayer);

    const viewportElement = this.#createViewportElement();
    const cityVertices = shapes.flatMap(({ vertices }) => vertices);
    this.#viewport = new Viewport(viewportElement, cityVertices, () => this.#applyViewport());
    addGestureListeners(viewportElement, this.#viewport, (target) => this.#sendAreaQuestion(this.#findShape(target)));

    const keyboardHelp = createElement("p.keyboard-help", { "aria-hidden": true }, KEYBOARD_HELP);
    const legend = createElement("div.legend", this.#readout, keyboardHelp, this.#shading.legendEntries);
    const disclaimer = createElement("p.disclaimer", "Areas' edges are approximate.");
    setChildren(this.element, viewportElement, this.#shading.menu, this.#createZoomControls(), legend, disclaimer);
  }

  #createViewportElement() {
    const attributes = {
      role: "application",
      tabindex: 0,
      "aria-label": `Map of ${SERVER_CONFIG.city.name}. ${KEYBOARD_HELP}`,
      onkeydown: (event) => this.#handleKeyDown(event),
      onfocus: ({ currentTarget }) => {
        if (currentTarget.matches(":focus-visible"))
          this.#focusShape(this.#highlightedShapes[0] ?? this.#areaShapes[0]);
      },
      onblur: () => this.#setActiveShape(null),
      onpointerover: ({ target }) => this.#setActiveShape(this.#findShape(target)),
      onpointerleave: () => this.#setActiveShape(null),
    };
    const svgElement = createSvgElement("svg", { "aria-hidden": true }, this.#rootLayer);
    return createElement("div.viewport", attributes, svgElement, this.#labelLayer);
  }

  #createZoomControls() {
    return createElement(
      "div.zoom-controls",
      createIconButton("plus", "Zoom in", () => this.#viewport.zoomBy(ZOOM_FACTOR)),
      createIconButton("minus", "Zoom out", () => this.#viewport.zoomBy(1 / ZOOM_FACTOR)),
      createIconButton("expand", "Show the whole city", () => this.#viewport.fitVertices()),
    );
  }

  #findShape(eventTarget) {
    return this.#shapesByName.get(eventTarget.closest("[data-name]")?.dataset.name);
  }

  #applyViewport() {
    const [left, top] = this.#viewport.toPixels({ x: 0, y: 0 });
    this.#rootLayer.setAttribute("transform", `translate(${left} ${top}) scale(${this.#viewport.scale})`);
    setChildren(this.#labelLayer, renderLabels(this.#viewport, this.#highlightedShapes, this.#areaShapes));
  }

  /** Outline `shape` and show its name, or clear both if `shape` is nullish. */
  #setActiveShape(shape) {
    this.#activeShape = shape;
    setChildren(this.#activeLayer, shape?.element.cloneNode());
    this.#readout.textContent = shape ? this.#shading.describeArea(shape.name) : "";
  }

  #focusShape(shape) {
    this.#setActiveShape(shape);
    this.#viewport.panIntoView(shape);
  }

  #sendAreaQuestion(shape) {
    if (shape) this.#sendMessage(this.#shading.buildQuestion(shape.name));
  }

  #handleKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = ARROW_DIRECTIONS[event.key];
    const originShape = this.#activeShape ?? this.#areaShapes[0];
    if (direction) this.#focusShape(findNeighbour(this.#areaShapes, originShape, direction));
    else if (event.key === "Enter" || event.key === " ") this.#sendAreaQuestion(this.#activeShape);
    else if (event.key === "+" || event.key === "=") this.#viewport.zoomBy(ZOOM_FACTOR);
    else if (event.key === "-") this.#viewport.zoomBy(1 / ZOOM_FACTOR);
    else return;
    event.preventDefault();
  }
}
