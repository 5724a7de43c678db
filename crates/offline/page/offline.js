// What every page does when it is offline.

import { runErrand } from "./thinking.js";

const ROOT = new URL("../..", import.meta.url);
const ASKED = "galloper-asked-to-persist";

/**
 * Some browsers put the question to the player, so it is asked only once a visit.
 * @returns {Promise<boolean>} Whether the browser has promised not to clear the games by itself.
 */
async function persist() {
  if (sessionStorage.getItem(ASKED)) return navigator.storage.persisted();
  sessionStorage.setItem(ASKED, "yes");
  return navigator.storage.persist();
}

/**
 * Says at the foot of the home page where the games are, and how safe.
 * @param {boolean} isKept
 * @returns {Promise<void>}
 */
async function account(isKept) {
  const lines = ["Galloper is on this device, and works with no network. Your games are kept in this browser."];
  if (!isKept) lines.push("The browser may clear them to make room. Add Galloper to your home screen, and keep backups.");
  if ((await navigator.serviceWorker.getRegistration())?.waiting) {
    lines.push("A new version is ready. It will start when you have closed every Galloper window.");
  }
  const words = Object.assign(document.createElement("p"), { id: "offline", className: "faint", textContent: lines.join(" ") });
  document.querySelector("main")?.append(words);
}

navigator.serviceWorker.addEventListener("message", ({ data, ports }) => runErrand(data, ports[0]));
navigator.serviceWorker.startMessages();

// Chromium takes a link marked `download` straight to the network. The response's own headers make it a download.
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[download]");
  if (link instanceof HTMLAnchorElement && link.href.startsWith(ROOT.href)) link.removeAttribute("download");
});

const isKept = await persist().catch(() => false);
if (location.pathname === ROOT.pathname) await account(isKept);
