// This release's files, kept in the browser's cache so that nothing waits for the network.

import { NAME, RELEASE } from "./site.js";

const CACHE = `${NAME} ${RELEASE.pathname}`;

/**
 * Fetches them all, or fails and keeps none.
 * @param {string[]} files
 * @returns {Promise<void>}
 */
export async function keep(files) {
  await (await caches.open(CACHE)).addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @returns {Promise<void>} */
export async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${NAME} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * The host is asked only if the browser has thrown the cache away.
 * @param {URL} address
 * @returns {Promise<Response>}
 */
export async function file(address) {
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(address);
}
