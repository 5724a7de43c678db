// Lets a test that was written for the binary run its commands against games that are in a browser.

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { visit } from "./offline-host.js";

/** The offline app's own store, as a page of it can reach it. */
export function storeOf(page) {
  return page.evaluateHandle(() => import(new URL("../worker/store.js", document.querySelector("[src$='/offline.js']").src)));
}

/** Copies the browser's games to a data folder, runs a command on them there, and copies back the steps that are new. */
async function lend(tab, data, galloper, words) {
  const store = await storeOf(tab);
  const lent = await store.evaluate((store) => store.list());
  for (const { id, name } of lent) {
    writeFileSync(join(data, "lent.json"), await tab.evaluate(async (id) => (await fetch(`games/${id}/export`)).text(), id));
    galloper(data, "import", join(data, "lent.json"), "--as", name);
  }
  const said = galloper(data, ...words);
  for (const game of JSON.parse(galloper(data, "games", "--json")).games) {
    // A backup has a record to a line. Parsing it would round the seed.
    const records = galloper(data, "export", game.name).split(/,?\n/).slice(2, -2);
    await store.evaluate(async (store, [{ name, title, progress }, records, was]) => {
      if (!was) return store.create(name, title, progress, records);
      for (let nth = was.revision; nth < records.length; nth += 1) await store.append(was.id, nth, title, progress, records[nth]);
    }, [game, records, lent.find(({ name }) => name === game.name)]);
  }
  return said;
}

/** A command now takes time, so whatever the player does next waits for it. */
export function connectTerminal(player, address, galloper) {
  const { page } = player;
  const openTab = () => page.context().newPage();
  let commands = Promise.resolve();
  player.command = (...words) =>
    (commands = commands.then(async () => {
      const tab = await openTab();
      await visit(tab, address);
      return lend(tab, mkdtempSync(join(player.data, "lent-")), galloper, words).finally(() => tab.close());
    }));
  for (const [owner, name] of [[page, "goto"], [page, "reload"], [player, "choose"]]) {
    const act = owner[name].bind(owner);
    owner[name] = (...details) => commands.then(() => act(...details));
  }
  // Only a page's requests pass through a service worker.
  page.request.get = async (address) => (await openTab()).goto(address);
}
