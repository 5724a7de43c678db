// A page's own worker, which answers one request that is too long for the service worker. See `errand.js`.

import { answer } from "./engine.js";

addEventListener("message", async ({ data: asked }) => {
  let told = 0;
  /** @type {import("./engine.js").Onlooker} */
  const onlooker = (made, planned) => {
    const percent = Math.floor((100 * made) / planned);
    if (percent !== told) postMessage({ percent });
    told = percent;
  };
  postMessage({ reply: await answer(asked, onlooker).catch(console.error) });
});
