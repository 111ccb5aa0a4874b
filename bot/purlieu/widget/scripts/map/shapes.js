// Project places and GeoJSON outlines to SVG paths. Coordinates are kilometres east and south of the first place.

import { createSvgElement } from "../dom.js";

const KM_PER_DEGREE = 111.2;

/**
 * Build the map's geometry.
 *
 * @returns {{shapes: object[], layers: Element[][]}} A {name, kind, x, y, vertices, element} for each area and borough,
 *   in the order of `places`, and the path elements from the bottom layer to the top.
 */
export function buildShapes(places, outlines) {
  const projectPosition = createProjection(places[0]);
  const outlineShapes = outlines.features.map((feature) => buildOutlineShape(feature, projectPosition));
  const outlinesByKey = new Map(outlineShapes.map((shape) => [`${shape.kind} ${shape.name}`, shape]));
  const shapes = places
    .filter(({ kind }) => kind === "area" || kind === "borough")
    .map(({ name, kind, latitude, longitude }) => {
      const [x, y] = projectPosition([longitude, latitude]);
      const { vertices, element } = outlinesByKey.get(`${kind} ${name}`) ?? buildPointShape(kind, x, y);
      element.dataset.name = name;
      return { name, kind, x, y, vertices, element };
    });
  // Points go above polygons, so that they remain clickable.
  const areaPaths = getPathsOfKind(shapes, "area").sort((a, b) => a.matches(".point") - b.matches(".point"));
  const boroughPaths = getPathsOfKind(outlineShapes, "borough");
  const landPaths = boroughPaths.map((path) => createSvgElement("path.land", { d: path.getAttribute("d") }));
  return { shapes, layers: [landPaths, areaPaths, boroughPaths, getPathsOfKind(outlineShapes, "water")] };
}

/** Return an equirectangular projection from [longitude, latitude] to [x, y] around `origin`. */
function createProjection(origin) {
  const longitudeScale = Math.cos((origin.latitude * Math.PI) / 180);
  const toKilometres = (degrees) => Number((degrees * KM_PER_DEGREE).toFixed(3));
  return ([longitude, latitude]) => [
    toKilometres((longitude - origin.longitude) * longitudeScale),
    toKilometres(origin.latitude - latitude),
  ];
}

function buildOutlineShape({ properties, geometry }, projectPosition) {
  const rings = flattenRings(geometry.coordinates).map((ring) => ring.map(projectPosition));
  const isLine = geometry.type.endsWith("LineString");
  const pathData = rings.map((ring) => `M${ring.join(" ")}${isLine ? "" : "z"}`).join("");
  const element = createSvgElement(`path.${isLine ? "waterway" : properties.kind}`, { d: pathData });
  return { ...properties, vertices: rings.flat(), element };
}

/** Build a dot for a place with no outline. A zero-length path with round caps has the same size at any zoom. */
function buildPointShape(kind, x, y) {
  return { vertices: [[x, y]], element: createSvgElement(`path.${kind}.point`, { d: `M${x} ${y}h0` }) };
}

function getPathsOfKind(shapes, kind) {
  return shapes.filter((shape) => shape.kind === kind).map(({ element }) => element);
}

/** Flatten GeoJSON `coordinates` of any depth to a list of rings or lines. */
function flattenRings(coordinates) {
  return typeof coordinates[0][0] === "number" ? [coordinates] : coordinates.flatMap(flattenRings);
}

/** Return the nearest of `shapes` in a direction from `originShape`, or `originShape` if there is none. */
export function findNeighbour(shapes, originShape, [directionX, directionY]) {
  let nearestShape = originShape;
  let minCost = Infinity;
  for (const shape of shapes) {
    const deltaX = shape.x - originShape.x;
    const deltaY = shape.y - originShape.y;
    const forwardDistance = deltaX * directionX + deltaY * directionY;
    const lateralDistance = Math.abs(deltaX * directionY - deltaY * directionX);
    const cost = forwardDistance + 2 * lateralDistance;
    if (forwardDistance > 0 && cost < minCost) {
      nearestShape = shape;
      minCost = cost;
    }
  }
  return nearestShape;
}
