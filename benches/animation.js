// How smoothly a battle of 100 units plays in Chromium, with the page's processor slowed fourfold.
//
// Run `cargo build --release && node benches/animation.js`. GALLOPER names another binary, and CHROMIUM another browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "playwright-core";

const BINARY = process.env.GALLOPER ?? "target/release/galloper";
const SLOWED = 4;

const data = mkdtempSync(join(tmpdir(), "galloper-"));
/** @type {(...words: string[]) => string} */
const galloper = (...words) => execFileSync(BINARY, [...words, "--data", data], { encoding: "utf8" });

// A generated field has 40 units, so each is there two or three times over. Two generals have no fog between them.
let units = 0;
const scenario = galloper("source", "random:1").replace(/^.*arm = .*\n/gm, (unit) => unit.repeat(2 + (units++ % 2)));
writeFileSync(join(data, "large.toml"), scenario);
galloper("new", "large", "--map", "--scenario", join(data, "large.toml"), "--deputy", "rush", "--general", "rush", "--seed", "1");

const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--data", data]);
const address = String(await once(server.stdout, "data")).match(/http:\S+/)?.[0];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const page = await browser.newPage({ viewport: { width: 1180, height: 820 } });
  await page.goto(`${address}games/1`);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWED });
  console.log(`${await page.locator(".scene [data-unit]").count()} units, with the processor slowed ${SLOWED} times`);
  await page.click("#play");
  const turns = await page.evaluate(async () => {
    /** @type {Record<string, { frames: number, time: number }>} */
    const turns = {};
    for (let before = performance.now(); !document.querySelector(".verdict"); ) {
      const now = await new Promise(requestAnimationFrame);
      const turn = (turns[document.querySelector("#clock")?.textContent ?? ""] ??= { frames: 0, time: 0 });
      [turn.frames, turn.time, before] = [turn.frames + 1, turn.time + now - before, now];
    }
    return Object.entries(turns).flatMap(([clock, turn]) => (clock.startsWith("Turn") ? [turn] : []));
  });
  const whole = turns.reduce((sum, turn) => ({ frames: sum.frames + turn.frames, time: sum.time + turn.time }));
  /** @type {(turn: { frames: number, time: number }) => number} */
  const rate = ({ frames, time }) => Math.round((1000 * frames) / time);
  console.log(`${rate(whole)} frames a second over ${turns.length} turns. Turn by turn: ${turns.map(rate).join(", ")}`);
} finally {
  await browser.close();
  server.kill();
  await once(server, "exit");
  rmSync(data, { recursive: true });
}
