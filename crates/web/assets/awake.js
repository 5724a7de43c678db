// Keeps the screen awake while a game is open. A browser takes the lock away whenever the page is hidden.

/** @type {Promise<WakeLockSentinel | undefined>} */
let lock = Promise.resolve(undefined);

/** @returns {void} */
function take() {
  const isWanted = (/** @type {WakeLockSentinel | undefined} */ held) => held?.released !== false && !document.hidden;
  // It may be refused, to save a low battery or until the page has been tapped.
  lock = lock.then((held) => (isWanted(held) ? navigator.wakeLock.request("screen").catch(() => undefined) : held));
}

/** @returns {void} */
export function stayAwake() {
  if ("wakeLock" in navigator) {
    for (const event of ["visibilitychange", "click"]) document.addEventListener(event, take);
    take();
  } else {
    const why = isSecureContext ? "in this browser" : "over a plain http link such as this one";
    const words = `Galloper can't keep the screen awake ${why}, so lengthen the screen's time-out in your settings.`;
    document.querySelector("main")?.append(Object.assign(document.createElement("p"), { className: "faint unprinted", textContent: words }));
  }
}
