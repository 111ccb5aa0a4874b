// Pointer input for the map: drag to pan, pinch or scroll to zoom, and click.

const DRAG_THRESHOLD_PX = 6;
// The wheel delta that zooms by a factor of e. A trackpad pinch arrives as a wheel event with `ctrlKey` set.
const WHEEL_ZOOM_DELTA = 400;
const PINCH_ZOOM_DELTA = 100;

/** Pan and zoom `viewport` from events on `element`. `onClick` receives the target of each click that isn't a drag. */
export function addGestureListeners(element, viewport, onClick) {
  const lastEventByPointer = new Map();
  let dragDistance = 0;

  function getOffsetFromCenter({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  function handlePointerDown(event) {
    if (!lastEventByPointer.size) dragDistance = 0;
    if (event.button === 0) lastEventByPointer.set(event.pointerId, event);
  }

  function handlePointerMove(event) {
    const previousEvent = lastEventByPointer.get(event.pointerId);
    if (!previousEvent) return;
    lastEventByPointer.set(event.pointerId, event);
    const deltaX = event.clientX - previousEvent.clientX;
    const deltaY = event.clientY - previousEvent.clientY;
    dragDistance += Math.hypot(deltaX, deltaY);
    if (dragDistance < DRAG_THRESHOLD_PX) return;
    element.setPointerCapture(event.pointerId);
    const otherEvent = [...lastEventByPointer.values()].find((pointerEvent) => pointerEvent !== event);
    if (otherEvent) {
      const factor = measurePointerDistance(event, otherEvent) / measurePointerDistance(previousEvent, otherEvent);
      viewport.zoomBy(factor, getOffsetFromCenter(otherEvent));
    } else {
      viewport.panBy(deltaX, deltaY);
    }
  }

  function handleWheel(event) {
    event.preventDefault();
    const factor = Math.exp(-event.deltaY / (event.ctrlKey ? PINCH_ZOOM_DELTA : WHEEL_ZOOM_DELTA));
    viewport.zoomBy(factor, getOffsetFromCenter(event));
  }

  element.addEventListener("pointerdown", handlePointerDown);
  element.addEventListener("pointermove", handlePointerMove);
  for (const eventType of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(eventType, (event) => lastEventByPointer.delete(event.pointerId));
  }
  element.addEventListener("click", (event) => {
    if (dragDistance < DRAG_THRESHOLD_PX) onClick(event.target);
  });
  element.addEventListener("wheel", handleWheel, { passive: false });
}

/** Return the distance in pixels between two pointer events, or 1 if they coincide, since it is used as a divisor. */
function measurePointerDistance(firstEvent, secondEvent) {
  return Math.hypot(firstEvent.clientX - secondEvent.clientX, firstEvent.clientY - secondEvent.clientY) || 1;
}
