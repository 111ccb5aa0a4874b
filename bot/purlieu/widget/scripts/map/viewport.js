// The map's pan and zoom state, clamped to the city's bounds.

const MARGIN_PX = 56;
const MAX_PIXELS_PER_KM = 260;
// Zooming in further on one area would hide its position in the city.
const MIN_FIT_EXTENT_KM = 12;

export class Viewport {
  /** The centre, in kilometres. */
  x = 0;
  y = 0;
  /** Pixels per kilometre. */
  scale = 1;
  #cityBounds;
  #onChange;

  constructor(element, cityVertices, onChange) {
    this.element = element;
    this.#cityBounds = computeBounds(cityVertices);
    this.#onChange = onChange;
  }

  /** Pan and zoom to contain `vertices`, or the whole city if there are none. */
  fitVertices(vertices = []) {
    const bounds = vertices.length ? computeBounds(vertices) : this.#cityBounds;
    const scale = vertices.length ? this.#computeFitScale(bounds, MIN_FIT_EXTENT_KM, MARGIN_PX) : this.#minScale;
    const { west, east, north, south } = scale > this.#minScale ? bounds : this.#cityBounds;
    this.#setTransform((west + east) / 2, (north + south) / 2, scale);
  }

  panBy(deltaXPx, deltaYPx) {
    this.#setTransform(this.x - deltaXPx / this.scale, this.y - deltaYPx / this.scale, this.scale);
  }

  /** Multiply the scale by `factor`, about an anchor point given in pixels from the element's centre. */
  zoomBy(factor, [anchorX, anchorY] = [0, 0]) {
    const scale = clampValue(this.scale * factor, this.#minScale, MAX_PIXELS_PER_KM);
    const kmPerPixelChange = 1 / this.scale - 1 / scale;
    this.#setTransform(this.x + anchorX * kmPerPixelChange, this.y + anchorY * kmPerPixelChange, scale);
  }

  /** Convert a point in kilometres to pixels from the element's top left corner. */
  toPixels({ x, y }) {
    const { clientWidth, clientHeight } = this.element;
    return [(x - this.x) * this.scale + clientWidth / 2, (y - this.y) * this.scale + clientHeight / 2];
  }

  /** Pan by the minimum distance that brings `point` inside the margins. */
  panIntoView(point) {
    const [left, top] = this.toPixels(point);
    const computeOffset = (position, size) => clampValue(position, MARGIN_PX, size - MARGIN_PX) - position;
    this.panBy(computeOffset(left, this.element.clientWidth), computeOffset(top, this.element.clientHeight));
  }

  /** The scale at which the whole city fits. */
  get #minScale() {
    return this.#computeFitScale(this.#cityBounds, 1, MARGIN_PX / 2);
  }

  #computeFitScale({ west, east, north, south }, minExtentKm, marginPx) {
    const computeAxisScale = (sizePx, extentKm) => Math.max(sizePx - 2 * marginPx, 1) / Math.max(extentKm, minExtentKm);
    const { clientWidth, clientHeight } = this.element;
    return Math.min(computeAxisScale(clientWidth, east - west), computeAxisScale(clientHeight, south - north));
  }

  #setTransform(x, y, scale) {
    this.x = clampValue(x, this.#cityBounds.west, this.#cityBounds.east);
    this.y = clampValue(y, this.#cityBounds.north, this.#cityBounds.south);
    this.scale = clampValue(scale, this.#minScale, MAX_PIXELS_PER_KM);
    this.#onChange();
  }
}

function clampValue(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

function computeBounds(vertices) {
  // A loop, because spreading a whole city's vertices into `Math.min` could exceed the argument limit.
  const bounds = { west: Infinity, east: -Infinity, north: Infinity, south: -Infinity };
  for (const [x, y] of vertices) {
    bounds.west = Math.min(bounds.west, x);
    bounds.east = Math.max(bounds.east, x);
    bounds.north = Math.min(bounds.north, y);
    bounds.south = Math.max(bounds.south, y);
  }
  return bounds;
}
