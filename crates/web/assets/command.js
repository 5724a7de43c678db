// Playing a map game without leaving the page: its forms are sent in the background, and turns are fetched as wanted.

import { dragging } from "./drag.js";
import { nearest } from "./viewport.js";
import { FINGER, fetched, part, say, watch } from "./watch.js";

/** A turn that takes longer than this to come, in milliseconds, is explained. */
const PATIENCE = 400;
const HEED = "galloper-pause-at-news";
/** The parts of the page that each reply has afresh. */
const RENEWED = ["#sheet", "#plans", "#after"];
/** @type {Record<string, string>} */
const HINTS = {
  deploy: "Drag each command's flag to where it should start, in the shaded ground. Then choose “Give orders”.",
  order: "Drag from a command's flag to a place to order it there, or to another flag to support it. Then press Play.",
};

const { projector, viewport } = watch();
const sheet = () => part("#sheet", HTMLElement);
const heed = part("#heed", HTMLInputElement);
let { revision, stage } = sheet().dataset;
/**
 * The page as it is after a turn that is still being watched.
 * @type {Document | undefined}
 */
let waiting;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/**
 * For each command whose card has been changed and not yet written, its form.
 * @type {Map<string, Record<string, string>>}
 */
const unwritten = new Map();
/** The last turn whose news has been heeded. */
let heeded = projector.last;
let fogged = stage !== "over";

/** @returns {string} Whether a drag deploys a command, or orders it. */
function mode() {
  return document.querySelector("[name=mode]:checked")?.getAttribute("value") ?? "order";
}

/**
 * Sends a form once those before it are answered, and takes in the reply.
 * @param {Record<string, string>} fields
 * @returns {Promise<boolean>} Whether it did what was asked.
 */
function send(fields) {
  const sent = queue.then(async () => {
    const from = String(stage === "deployment" ? 0 : projector.scenes.length);
    const body = new URLSearchParams({ ...fields, revision: revision ?? "", from });
    const slow = setTimeout(() => fields.code === "fight" && say("The general is thinking…"), PATIENCE);
    const page = await fetched(location.pathname, { method: "POST", body });
    clearTimeout(slow);
    const fault = page.querySelector(".notice")?.textContent;
    if (!page.querySelector("#sheet")) {
      say(fault ?? "Galloper can't be reached. Start it again, and then try once more.");
      return false;
    }
    takeIn(page);
    if (fault || fields.code !== "fight") renew();
    if (fault) say("", fault);
    return !fault;
  });
  queue = sent.catch(() => {});
  return sent;
}

/**
 * Adds a reply's turns to the map and the account, in place of any that it has again.
 * @param {Document} page
 * @returns {void}
 */
function takeIn(page) {
  ({ revision, stage } = part("#sheet", HTMLElement, page).dataset);
  const first = Number(page.querySelector("#scenes > *")?.getAttribute("data-turn") ?? Infinity);
  for (const old of document.querySelectorAll("#scenes > *, #account > *")) {
    if (Number(old.getAttribute("data-turn")) >= first) old.remove();
  }
  projector.holder.append(...part("#scenes", SVGElement, page).children);
  part("#account", HTMLElement).prepend(...part("#account", HTMLElement, page).children);
  waiting = page;
  projector.load();
  projector.seek(projector.time);
}

/**
 * Brings the sheet up to date, with the same card open and the focus where it was.
 * @returns {void}
 */
function renew() {
  const [page, focused, wasMode] = [waiting, document.activeElement, mode()];
  if (!page) return;
  waiting = undefined;
  const [open, card] = [sheet().querySelector(".command[open]")?.id, focused?.closest("#sheet .command")?.id];
  const name = focused?.getAttribute("name");
  const control = name ? `[name=${name}]${focused?.matches("select") ? "" : `[value="${focused?.getAttribute("value")}"]`}` : "summary";
  for (const selector of RENEWED) part(selector, Element).replaceWith(part(selector, Element, page));
  if (!sheet().querySelector(".command[open]")) document.getElementById(open ?? "")?.setAttribute("open", "");
  document.querySelector(`[name=mode][value=${wasMode}]`)?.setAttribute("checked", "");
  const again = card && (document.querySelector(`#${card} ${control}`) ?? document.querySelector(`#${card} summary`));
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  if (stage === "over" && fogged) liftTheFog();
  projector.seek(projector.time);
}

/**
 * The last turn is watched under the fog like any other. Only then is every scene fetched again, whole.
 * @returns {Promise<void>}
 */
async function liftTheFog() {
  fogged = false;
  part(".desk", HTMLElement).scrollTo(0, 0);
  const page = await fetched(location.pathname);
  if (page.querySelector("#sheet")) takeIn(page);
  waiting = undefined;
  projector.seek(projector.time);
}

/**
 * Writes whatever has been chosen on a card and left there, so that no choice is lost.
 * @returns {Promise<boolean>} Whether none was refused.
 */
async function writeTheRest() {
  const forms = [...unwritten.values()];
  unwritten.clear();
  return (await Promise.all(forms.map((fields) => send({ ...fields, code: "order" })))).every(Boolean);
}

/**
 * Stops the battle at the present, since that is what an order is written against.
 * @returns {void}
 */
function comeToThePresent() {
  projector.pause();
  projector.seek(projector.last);
  renew();
}

/**
 * Pauses for a card to be filled in. Once the first turn has begun, it is too late for the cards that deploy.
 * @returns {void}
 */
function holdStill() {
  if (projector.playing) projector.pause();
  if (sheet().dataset.stage === "deployment") renew();
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<void>}
 */
async function write(fields) {
  comeToThePresent();
  // A turn that was already being fought stays to be watched.
  const present = projector.last;
  if (["order", "withdraw"].includes(fields.code)) unwritten.delete(fields.command);
  writeTheRest();
  if (!(await send(fields))) return;
  projector.seek(present);
  const summary = document.querySelector(`.command[open] summary span span`)?.textContent;
  if (fields.code === "order") say(`${summary}. Change it on its card, or press Play.`);
  else say(stage === "over" ? "" : HINTS[mode()]);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

projector.more = async () => stage !== "over" && (await writeTheRest()) && send({ code: "fight" });
projector.addEventListener("tick", () => {
  part("#plans", Element).classList.toggle("past", projector.time < projector.last || Boolean(waiting));
  if (!projector.playing && projector.time === projector.last) renew();
});
projector.addEventListener("turn", () => {
  if (projector.time < projector.last) return;
  const isNew = heeded < projector.turn;
  heeded = projector.turn;
  renew();
  const news = [...document.querySelectorAll(`#account [data-turn="${projector.turn}"] .important`)];
  if (stage === "over") {
    say(" Press Replay to watch it with the fog lifted.", `${part(".verdict h2", HTMLElement).textContent}.`);
  } else if (isNew && heed.checked && news.length > 0) {
    projector.pause();
    say(news.map((item) => item.textContent).join(" "), "Paused. ");
  }
});

const inspect = viewport.onTap;
viewport.onTap = (/** @type {import("./viewport.js").Spot} */ spot) => {
  const thing = nearest(projector.scenes[projector.turn].element.querySelectorAll(".flag, [data-unit]"), spot, FINGER);
  if (thing) projector.pause();
  const card = thing?.matches(".flag") && document.getElementById(thing.getAttribute("data-command") ?? "");
  if (!card) return inspect(spot);
  card.setAttribute("open", "");
  say(part("summary span span", HTMLElement, card).textContent ?? "", `${part("summary strong", HTMLElement, card).textContent}. `);
};
viewport.onDrag = dragging(projector, { begin: comeToThePresent, mode, fieldsOf, write });

addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  write({ ...fieldsOf(event.target), code: event.submitter?.getAttribute("value") ?? "order" });
});
addEventListener("change", ({ target }) => {
  if (target === heed) localStorage.setItem(HEED, String(heed.checked));
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (target.name === "mode") say(HINTS[mode()]);
  if (!target.form || !target.closest(".write")) return;
  const fields = fieldsOf(target.form);
  // An order that is written and not yet sent follows its form.
  if (target.closest("[data-drafted]")) write({ ...fields, code: "order" });
  else unwritten.set(fields.command, fields);
});
// The sheet is renewed after every turn, so it holds still once it is touched. Pausing renews it too, and so waits
// until the card has opened.
for (const type of ["click", "keydown"]) {
  addEventListener(type, ({ target }) => target instanceof Element && target.closest(".command") && setTimeout(holdStill));
}

heed.checked = sheet().querySelector(".command") !== null && localStorage.getItem(HEED) !== "false";
if (stage !== "over") say(sheet().querySelector(".command") ? HINTS[mode()] : "Press Play. Tap any unit to learn what it is doing.");
