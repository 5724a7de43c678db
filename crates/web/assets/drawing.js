// Drawing on a scenario's map. Each stroke is sent as the form would send it, and the map comes back redrawn.

import { offerPictures } from "./paper.js";
import { fetched, part } from "./watch.js";

/** A stroke gains a point each time that it has gone this many pixels. */
const STRIDE = 5;

const form = part("#stroke", HTMLFormElement);
const tool = () => part("[name=tool]:checked", HTMLInputElement);
const advise = () => (part("#advice", HTMLElement).textContent = tool().dataset.advice ?? "");
/** Each change waits for the one before, whose revision it needs. */
let queue = Promise.resolve();

/**
 * @param {Record<string, string>} fields
 * @returns {void}
 */
function send(fields) {
  queue = queue.then(async () => {
    const body = new URLSearchParams({ ...fields, revision: part("#sketch [name=revision]", HTMLInputElement).value });
    const page = await fetched(location.pathname, { method: "POST", body });
    const parts = page.querySelectorAll(".swapped");
    if (parts.length === 0) part("#advice", HTMLElement).textContent = "That was not saved. Reload the page to see where the map stands.";
    else if (!page.querySelector(".notice")) part("[name=name]", HTMLInputElement).value = "";
    for (const fresh of parts) document.getElementById(fresh.id)?.replaceWith(fresh);
    offerPictures();
  });
}

/** @type {{ trail: Element, spots: DOMPoint[], last: PointerEvent, from: string | null | undefined } | undefined} */
let stroke;
const map = () => part("#sketch svg.map", SVGSVGElement);

/**
 * @param {PointerEvent} event
 * @returns {void}
 */
function extend(event) {
  if (!stroke) return;
  stroke.last = event;
  stroke.spots.push(new DOMPoint(event.x, event.y).matrixTransform(map().getScreenCTM()?.inverse()));
  stroke.trail.setAttribute("points", stroke.spots.map(({ x, y }) => `${x},${y}`).join(" "));
  // The map may have been redrawn under the finger.
  map().append(stroke.trail);
}

form.addEventListener("pointerdown", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("svg.map") || !event.isPrimary || event.button > 0) return;
  // A marker that would hide another is drawn a little aside, so it is picked up by where its command really is.
  const mark = tool().value === "move" && event.target.closest("[data-mark]")?.getAttribute("data-mark");
  const from = document.querySelector(`.commands [data-mark="${mark}"]`)?.getAttribute("data-at");
  stroke = { trail: document.createElementNS(map().namespaceURI, "polyline"), spots: [], last: event, from };
  stroke.trail.classList.add("trail");
  form.setPointerCapture(event.pointerId);
  extend(event);
});

form.addEventListener("pointermove", (event) => {
  if (stroke && event.isPrimary && Math.hypot(event.x - stroke.last.x, event.y - stroke.last.y) > STRIDE) extend(event);
});

form.addEventListener("pointerup", (event) => {
  if (!stroke || !event.isPrimary) return;
  extend(event);
  const toGround = new DOMMatrix(map().dataset.toGround);
  const points = stroke.spots.map((spot) => spot.matrixTransform(toGround)).map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`);
  points[0] = stroke.from ?? points[0];
  send({ tool: tool().value, name: part("[name=name]", HTMLInputElement).value, points: points.join(" ") });
  stroke = undefined;
});

form.addEventListener("pointercancel", () => {
  stroke?.trail.remove();
  stroke = undefined;
});

// Undo keeps the tool in hand and the page where it is.
addEventListener("submit", (event) => {
  if (!(event.target instanceof Element && event.target.matches(".bar form"))) return;
  event.preventDefault();
  send({ do: "undo" });
});

part("[name=name]", HTMLInputElement).addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
form.addEventListener("change", advise);
advise();
