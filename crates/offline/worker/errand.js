// A long thought would hold up every page, and a browser kills a service worker that is busy for long. Nor can one start
// a thread. So it gives up such a request, and the page that made it runs it again from the top in `aside.js`.

/** @import { Onlooker } from "./engine.js" */
/** @import { Asked, Reply } from "./galloper.js" */

/** A quick thinker means to make fewer tries than this, and any other more. */
const FEW_TRIES = 1000;
/** In milliseconds. Even quick decisions add up, in a trial or on a slow machine. */
const PATIENCE = 1000;

export class LongThought extends Error {}

/** @returns {Onlooker} One for a single request, which it cuts short as soon as that proves to be long. */
export function impatience() {
  /** @type {number | undefined} */
  let began;
  return (_, planned) => {
    began ??= performance.now();
    if (planned > FEW_TRIES || performance.now() - began > PATIENCE) throw new LongThought();
  };
}

/**
 * A form's request may come from no client, but its page stays open until it is answered.
 * @param {FetchEvent} event
 * @param {Clients} clients
 * @returns {Promise<Client | undefined>}
 */
export async function pageOf({ clientId, request }, clients) {
  const pages = await clients.matchAll({ type: "window" });
  const isReferrer = (/** @type {Client} */ page) => page.url.split("#")[0] === request.referrer;
  return pages.find((page) => page.id === clientId) ?? pages.find(isReferrer);
}

/**
 * @param {Asked} asked
 * @param {Client} page
 * @returns {Promise<Reply>}
 */
export function handOver(asked, page) {
  const { port1, port2 } = new MessageChannel();
  page.postMessage(asked, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("The page didn't finish its errand.")));
  });
}
