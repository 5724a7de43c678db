// Showing where the troops stand: dragging a marker sets its place in the form, and tapping it changes its state.

/** A finger may stray this many pixels, and still have tapped. */
const SLOP = 8;

/**
 * @param {HTMLSelectElement} place Its values are points of the scenario, as "x,y".
 * @param {SVGGElement} marker
 * @param {SVGSVGElement} map
 * @returns {void}
 */
function join(place, marker, map) {
  const toGround = new DOMMatrix(map.dataset.toGround);
  const states = [...(place.form?.querySelectorAll(`[name="a.state.${place.dataset.mark}"]`) ?? [])].filter((it) => it instanceof HTMLInputElement);
  const dragged = new Option("Where you have put it");
  const stand = () => {
    const { x, y } = new DOMPoint(...place.value.split(",").map(Number)).matrixTransform(toGround.inverse());
    marker.setAttribute("transform", `translate(${x} ${y})`);
  };
  const dress = () => states.forEach((state) => marker.classList.toggle(state.value, state.checked));
  /** @type {PointerEvent | undefined} */
  let down;
  let hasMoved = false;
  marker.addEventListener("pointerdown", (event) => {
    [down, hasMoved] = [event, false];
    marker.setPointerCapture(event.pointerId);
  });
  marker.addEventListener("pointermove", (event) => {
    if (!down || !(hasMoved ||= Math.hypot(event.x - down.x, event.y - down.y) > SLOP)) return;
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(map.getScreenCTM()?.inverse()).matrixTransform(toGround);
    // The drawing has the middle of the table at its origin.
    dragged.value = [[x, toGround.e], [y, toGround.f]].map(([at, half]) => Math.round(Math.min(Math.max(at, 0), 2 * half))).join();
    place.add(dragged, 0);
    dragged.selected = true;
    stand();
  });
  marker.addEventListener("pointerup", () => {
    if (!hasMoved) states[(states.findIndex((state) => state.checked) + 1) % states.length]?.click();
  });
  marker.addEventListener("lostpointercapture", () => (down = undefined));
  // Only a touch that is refused as it begins is sure not to scroll the page.
  marker.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  place.addEventListener("change", stand);
  for (const state of states) state.addEventListener("change", dress);
  marker.classList.add("movable");
  if (place.selectedIndex > 0) stand();
  dress();
}

const map = document.querySelector(".ground svg.map");
for (const place of document.querySelectorAll("select[data-mark]")) {
  const marker = map?.querySelector(`.troops[data-mark="${place.getAttribute("data-mark")}"]`);
  if (place instanceof HTMLSelectElement && marker instanceof SVGGElement && map instanceof SVGSVGElement) join(place, marker, map);
}
