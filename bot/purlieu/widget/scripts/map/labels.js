// Greedy label placement: pins for the highlighted areas first, then other areas' names wherever they don't overlap.

import { createElement } from "../dom.js";

const CHARACTER_WIDTH_PX = 6.4;
const LINE_HEIGHT_PX = 26;
const MAX_LABELS = 30;
// A pin's candidate positions, in line heights below its area's centre, in order of preference.
const PIN_ROW_OFFSETS = [-0.8, 0.8, -1.8, 1.8];

/**
 * Render the map's labels.
 *
 * @param {Viewport} viewport
 * @param {object[]} highlightedShapes The answer's shapes. Those in a numbered list have a `position`.
 * @param {object[]} areaShapes Every area's shape, in descending order of popularity.
 */
export function renderLabels(viewport, highlightedShapes, areaShapes) {
  const { clientWidth: width, clientHeight: height } = viewport.element;
  const occupiedBoxes = [];
  const isUnoccupied = (box) => !occupiedBoxes.some((occupiedBox) => isOverlapping(box, occupiedBox));

  function addLabel(box, selector, prefix) {
    occupiedBoxes.push(box);
    return createElement(selector, { "--x": `${box.x}px`, "--y": `${box.y}px` }, prefix, box.text);
  }

  function addPin(shape) {
    const box = computeLabelBox(viewport, shape, shape.position ? 22 : 14);
    if (box.x > 0 && box.x < width) box.x = Math.min(Math.max(box.x, box.halfWidth), width - box.halfWidth);
    const candidateBoxes = PIN_ROW_OFFSETS.map((offset) => ({ ...box, y: box.y + offset * LINE_HEIGHT_PX }));
    const positionBadge = shape.position && createElement("b", `${shape.position}`);
    const pin = addLabel(candidateBoxes.find(isUnoccupied) ?? candidateBoxes[0], "span.pin", positionBadge);
    pin.dataset.name = shape.name;
    return pin;
  }

  const pins = highlightedShapes.map(addPin);
  const labels = [];
  for (const shape of areaShapes) {
    if (labels.length === MAX_LABELS) break;
    const box = computeLabelBox(viewport, shape, areaShapes.length > MAX_LABELS ? 24 : 0);
    if (shape.element.matches(".point")) box.y += 14;
    // The vertical margins keep labels clear of the map's controls.
    const isVisible = Math.abs(box.x - width / 2) < width / 2 - box.halfWidth + 8 && box.y > 64 && box.y < height - 20;
    const isHighlighted = highlightedShapes.some(({ name }) => name === shape.name);
    if (isVisible && !isHighlighted && isUnoccupied(box)) labels.push(addLabel(box, "span"));
  }
  return [labels, pins];
}

/** Return a label's text, centre and half-width in pixels. The width is estimated, to avoid forcing a layout. */
function computeLabelBox(viewport, shape, paddingPx) {
  const [x, y] = viewport.toPixels(shape);
  const text = shape.kind === "area" ? shape.name.replace(/ \(.*/, "") : shape.name;
  return { x, y, text, halfWidth: (text.length * CHARACTER_WIDTH_PX) / 2 + paddingPx };
}

function isOverlapping(firstBox, secondBox) {
  const overlapsHorizontally = Math.abs(firstBox.x - secondBox.x) <= firstBox.halfWidth + secondBox.halfWidth;
  return overlapsHorizontally && Math.abs(firstBox.y - secondBox.y) < LINE_HEIGHT_PX;
}
