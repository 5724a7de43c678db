// The host serves this whenever no service worker answered: on a first visit, after a forced reload, or as its page for
// an address that it doesn't have. It installs the worker, and asks for the same address again.

/** @param {string} words */
function say(words) {
  document.querySelector("#state")?.replaceChildren(words);
}

/** @returns {Promise<URL>} The nearest folder that has Galloper's manifest, at or above this address. */
async function findRoot() {
  let folder = new URL(location.origin + location.pathname.replace(/(\/|\/index\.html)?$/, "/"));
  for (;;) {
    const reply = await fetch(new URL("galloper.webmanifest", folder));
    if ((await reply.json().catch(() => null))?.name === "Galloper") return folder;
    if (folder.pathname === "/") throw new Error("its files aren't at this address");
    folder = new URL("..", folder);
  }
}

/**
 * @param {URL} root
 * @returns {Promise<void>}
 */
async function install(root) {
  const { active, waiting, installing } = await navigator.serviceWorker.register(new URL("service-worker.js", root), { type: "module" });
  const worker = active ?? waiting ?? installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("its files couldn't all be fetched and stored");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

if (!isSecureContext) {
  say("Galloper can be put on a device only from an address that begins with https.");
} else if (!("serviceWorker" in navigator)) {
  say("This window can't keep Galloper. Open it in one that isn't private, or in a newer browser.");
} else {
  say("Putting Galloper on this device. After this it needs no network.");
  try {
    const root = await findRoot();
    await install(root);
    if (location.href.startsWith(root.href)) location.reload();
    else location.replace(root);
  } catch (error) {
    say(`Galloper couldn't be put on this device: ${error instanceof Error ? error.message : error}. Reload to try again.`);
  }
}
