// The choropleth layer: the aspect menu, each area's colour, and the legend. Verdicts come from /widget/shades.

import { getTone } from "../answer/verdicts.js";
import { requestJson } from "../api.js";
import { createElement, setChildren } from "../dom.js";

export class Shading {
  legendEntries = createElement("ul.legend-entries", { "aria-label": "Key" });
  #shadingData = null;
  #areaShapes;
  #aspectSelect;

  /** `aspectLabels` maps each aspect's id to its label in the menu. */
  constructor(aspectLabels, areaShapes) {
    this.#areaShapes = areaShapes;
    const optionLabels = Object.entries({ "": "Nothing", ...aspectLabels });
    const options = optionLabels.map(([value, label]) => createElement("option", { value }, label));
    this.#aspectSelect = createElement(
      "select",
      { onchange: () => this.#loadAspect(this.#aspectSelect.value) },
      options,
    );
    this.menu = createElement("label.aspect-menu", "Shade by", this.#aspectSelect);
  }

  /** Return `areaName`, followed by its verdict if an aspect is selected. */
  describeArea(areaName) {
    const verdictText = this.#shadingData?.areas[areaName]?.words;
    return verdictText ? `${areaName}: ${verdictText}` : areaName;
  }

  /** Return the message that a click on an area sends. */
  buildQuestion(areaName) {
    return this.#shadingData ? `${this.#shadingData.label} in ${areaName}` : `Tell me about ${areaName}`;
  }

  async #loadAspect(aspect) {
    try {
      const shadingData = aspect ? await requestJson(`shades?${new URLSearchParams({ aspect })}`) : null;
      // The selection may have changed during the request.
      if (aspect === this.#aspectSelect.value) this.#applyShading(shadingData);
    } catch (error) {
      this.#aspectSelect.value = "";
      this.#applyShading(null);
      setChildren(this.legendEntries, createElement("li", error.message));
    }
  }

  /** Colour the areas and rebuild the legend, or clear both if `shadingData` is null. */
  #applyShading(shadingData) {
    this.#shadingData = shadingData;
    const usedJudgements = new Set();
    let hasPredictions = false;
    for (const { name, element } of this.#areaShapes) {
      const { verdict: judgement, basis } = shadingData?.areas[name] ?? {};
      usedJudgements.add(judgement);
      hasPredictions ||= basis === "predicted";
      element.classList.toggle("estimated", basis === "predicted");
      if (judgement) element.dataset.tone = getTone(shadingData.aspect, judgement);
      else delete element.dataset.tone;
    }
    const entries = Object.entries(shadingData?.key ?? {})
      .filter(([judgement]) => usedJudgements.has(judgement))
      .map(([judgement, label]) => createElement("li", { "data-tone": getTone(shadingData.aspect, judgement) }, label));
    setChildren(this.legendEntries, entries, hasPredictions && createElement("li", "Fainter areas are estimates."));
  }
}
