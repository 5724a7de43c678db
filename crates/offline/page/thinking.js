// Runs a long request for the service worker, on a thread of the page's own, and shows how far the general has got.

/** @type {(() => void) | undefined} */
let abandon;

/**
 * A second tap replaces the first, as it does in the browser's own eyes.
 * @param {{ method: string }} asked
 * @param {MessagePort} service Is sent the reply, or nothing if there will be none.
 * @returns {void}
 */
export function runErrand(asked, service) {
  abandon?.();
  const worker = new Worker(new URL("../worker/aside.js", import.meta.url), { type: "module" });
  const bar = document.createElement("progress");
  const sign = Object.assign(document.createElement("label"), { className: "pondering" });
  sign.append(Object.assign(document.createElement("span"), { role: "status", textContent: "He is trying out his options" }), bar);
  // A trial shows its own progress.
  if (asked.method === "POST") document.body.append(sign);

  /** @param {unknown} [reply] */
  const finish = (reply) => {
    abandon = undefined;
    worker.terminate();
    sign.remove();
    service.postMessage(reply);
  };
  abandon = finish;
  worker.onerror = () => finish();
  worker.onmessage = ({ data }) => ("percent" in data ? (bar.value = data.percent / 100) : finish(data.reply));
  worker.postMessage(asked);
}

addEventListener("pagehide", () => abandon?.());
