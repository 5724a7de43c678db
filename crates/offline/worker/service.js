// The service worker, which stands in for the server. It keeps nothing that matters in memory, so the browser may stop
// it at any moment.

import { answer } from "./engine.js";
import { handOver, impatience, LongThought, pageOf } from "./errand.js";
import { dropOtherReleases, file, keep } from "./files.js";
import { ROOT } from "./site.js";

/** @import { Asked, Reply } from "./galloper.js" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const APOLOGY = `<!DOCTYPE html><html lang="en-GB"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>That didn't work · Galloper</title>
<link rel="stylesheet" href="${ROOT.pathname}assets/galloper.css">
<main><hgroup><h1>That didn't work</h1></hgroup>
<p class="notice" role="alert">Galloper couldn't finish that. Every step that it has shown you is still saved.</p>
<p><a class="button main" href="${ROOT.pathname}">Back to your games</a></p></main>`;

/**
 * It never skips waiting, so a new release takes over only when no page of the old one is open.
 * @param {string[]} files All that the site has besides its routes, from its root.
 * @returns {void}
 */
export function serve(files) {
  worker.addEventListener("install", (event) => event.waitUntil(Promise.all([keep(files), claimEveryRequest(event)])));
  worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
  worker.addEventListener("fetch", (event) => {
    const address = new URL(event.request.url);
    if (!address.href.startsWith(ROOT.href)) return;
    const path = address.pathname.slice(ROOT.pathname.length);
    if (isForeign(event.request)) event.respondWith(new Response("Galloper takes forms only from its own pages.", { status: 403 }));
    else if (files.includes(path)) event.respondWith(file(address));
    else if (path === "index.html") event.respondWith(Response.redirect(ROOT));
    else event.respondWith(route(event, `/${path}${address.search}`).catch(apologise));
  });
}

/**
 * Another site may link to a page, but not post to one. A service worker can't count on seeing `Origin`.
 * @param {Request} request
 * @returns {boolean}
 */
function isForeign({ method, referrer }) {
  return method !== "GET" && method !== "HEAD" && !referrer.startsWith(ROOT.href);
}

/**
 * Unless it is told this, Chromium also asks the host for a page while the worker is starting.
 * @param {ExtendableEvent & { addRoutes?: (rule: object) => Promise<void> }} installing
 * @returns {Promise<void>}
 */
async function claimEveryRequest(installing) {
  await installing.addRoutes?.({ condition: { urlPattern: { pathname: "*" } }, source: "fetch-event" }).catch(console.warn);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function route(event, path) {
  const { request } = event;
  /** @type {Asked} */
  const asked = { method: request.method, path, headers: [...request.headers], body: new Uint8Array(await request.arrayBuffer()) };
  const reply = await answer(asked, impatience()).catch(async (why) => {
    if (!(why instanceof LongThought)) throw why;
    const page = await pageOf(event, worker.clients);
    return page ? handOver(asked, page) : answer(asked, () => {});
  });
  return response(reply, request.url);
}

/**
 * @param {Reply} reply
 * @param {string} from
 * @returns {Response}
 */
function response({ status, headers, body }, from) {
  const onward = new Headers(headers).get("location");
  // A response made here has no address of its own for a redirect to be relative to.
  if (onward) return Response.redirect(new URL(onward, from), status);
  return new Response(body.length > 0 ? body : null, { status, headers });
}

/**
 * @param {unknown} why
 * @returns {Response}
 */
function apologise(why) {
  console.error(why);
  return new Response(APOLOGY, { status: 500, headers: { "content-type": "text/html; charset=utf-8" } });
}
