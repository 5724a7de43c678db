// Runs a trial a slice at a time, until it is finished or stopped. With no script, each tap fights one slice.

import { offerPictures } from "./paper.js";
import { fetched, part } from "./watch.js";

const link = document.querySelector("#onward");
/** @type {AbortController | undefined} */
let running;

/**
 * @param {Element} button
 * @returns {Promise<void>}
 */
async function run(button) {
  const { signal } = (running = new AbortController());
  const findings = () => part("#findings", HTMLElement);
  button.textContent = "Stop";
  for (let onward; (onward = findings().dataset.onward); ) {
    const next = (await fetched(onward, { signal })).querySelector("#findings");
    if (signal.aborted) return;
    if (!next) return stop(button);
    findings().replaceWith(next);
    offerPictures();
    history.replaceState(null, "", onward);
  }
  button.remove();
  part("#another", HTMLElement).classList.add("main");
}

/**
 * @param {Element} button
 * @returns {void}
 */
function stop(button) {
  running?.abort();
  running = undefined;
  button.textContent = "Fight more";
}

if (link) {
  const button = Object.assign(document.createElement("button"), { className: "main" });
  button.addEventListener("click", () => (running ? stop(button) : run(button)));
  link.replaceWith(button);
  run(button);
}
