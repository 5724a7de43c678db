// How large the offline app is, and how soon its service worker answers in Chromium.
//
// Run `scripts/offline-site target/site && node benches/offline.js`. GALLOPER_SITE names another site, and CHROMIUM
// another browser. Each time runs from a page's `fetch` to the end of the page that comes back, with the step stored.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

import { Host, visit } from "../tests/browser/offline-host.js";

const SITE = process.env.GALLOPER_SITE ?? "target/site";

const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
const files = entries.map((it) => readFileSync(join(it.parentPath, it.name)));
const megabytes = (files) => (files.reduce((sum, file) => sum + file.length, 0) / 1e6).toFixed(2);
console.log(`The site: ${megabytes(files)} MB, or ${megabytes(files.map((file) => gzipSync(file)))} MB with gzip`);

const [host, profile] = [await Host.serving(SITE), mkdtempSync(join(tmpdir(), "galloper-"))];
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const [page] = browser.pages();

/** Sends a form, or with none asks for a page. It gives the time taken, and what the page's main button would send. */
function send(address, fields) {
  return page.evaluate(async ([address, fields]) => {
    const began = performance.now();
    const reply = await fetch(address, fields && { method: "POST", body: new URLSearchParams(fields) });
    const [text, time] = [await reply.text(), performance.now() - began];
    if (!reply.ok) throw new Error(`${address} was refused`);
    const shown = new DOMParser().parseFromString(text, "text/html");
    const main = shown.querySelector(".bar button.main");
    const onward = main && [...new FormData(main.form, main)];
    const [heading, revision] = [shown.querySelector("h1").textContent, shown.querySelector("[name=revision]")?.value];
    return { time, address: reply.url, isStep: reply.redirected, onward, heading, revision };
  }, [address, fields]);
}

/** The time of each step of a game of Smoliani at the table, up to nightfall. */
async function tableGame() {
  const times = [];
  for (let now = await send("new/smoliani"); now.onward; ) {
    now = await send(now.address, now.onward);
    if (now.isStep && now.heading.startsWith("Turn")) times.push(now.time);
  }
  return times;
}

/** The time of a thinker's first turn at Smoliani on the map. It has his two dearest decisions, as he also deploys. */
async function firstTurn(general) {
  const { address, revision } = await send("map/smoliani", { blue: "player", red: general });
  return (await send(address, { code: "fight", revision })).time;
}

async function report(what, runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run += 1) times.push(...[await measure()].flat());
  times.sort((one, other) => one - other);
  const at = (share) => `${Math.round(times[Math.ceil(share * times.length) - 1])} ms`;
  console.log(`${what}: median ${at(0.5)}, 95th percentile ${at(0.95)}, longest ${at(1)}, of ${times.length}`);
}

try {
  await visit(page, host.address);
  host.stop();
  await report("A step at the table", 5, tableGame);
  await report("The first turn with thinker:quick", 20, () => firstTurn("thinker:quick"));
  await report("The first turn with thinker", 5, () => firstTurn("thinker"));
  await report("The first turn with thinker:deep", 3, () => firstTurn("thinker:deep"));

  const session = await browser.newCDPSession(page);
  await session.send("ServiceWorker.enable");
  await report("A finished table game's page, from a stopped worker", 10, async () => {
    await session.send("ServiceWorker.stopAllWorkers");
    return (await send("games/1")).time;
  });
  console.log(`The machine's load: ${loadavg()[0].toFixed(1)}`);
} finally {
  await browser.close();
  host.stop();
  rmSync(profile, { recursive: true });
}
