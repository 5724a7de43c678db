// A Galloper of the test's own, and a player who taps at it in Chromium.
//
// GALLOPER names the binary, and CHROMIUM the browser. With SCREENSHOTS set to a folder, pictures are kept there.
// With GALLOPER_SITE set to a folder that `scripts/offline-site` built, the player has the offline app instead.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { galloper, onPath, serve, SITE } from "./binary.js";
import { Host, visit } from "./offline-host.js";
import { connectTerminal } from "./offline-terminal.js";

export { galloper, SITE };

export const SCREENS = {
  tablet: { width: 1180, height: 820 },
  upright: { width: 820, height: 1180 },
  phone: { width: 360, height: 740 },
  sideways: { width: 740, height: 360 },
};

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
let browser;

before(async () => (browser = await chromium.launch(LAUNCH)));
after(() => browser.close());

/** Starts a Galloper with no games, and opens its home page. Both go when the test ends. */
export async function sitDown(test, screen, { site = SITE, ...options } = {}) {
  const isOffline = site && options.javaScriptEnabled !== false;
  if (site && !isOffline) test.diagnostic("The offline app needs scripts, so this test has the binary.");
  const data = mkdtempSync(join(tmpdir(), "galloper-"));
  const server = await (isOffline ? Host.serving(site) : serve(data));
  const context = await browser.newContext({ viewport: SCREENS[screen], hasTouch: true, ...options });
  const player = new Player(await context.newPage(), screen, { data, server });
  test.after(async () => {
    await context.close();
    await player.server.stop();
    rmSync(data, { recursive: true });
    assert.deepEqual(player.complaints, []);
  });
  await visit(player.page, server.address);
  if (isOffline) connectTerminal(player, server.address, galloper);
  return player;
}

/** Where the middle of something is on the screen. */
export async function middle(thing) {
  const { x, y, width, height } = await thing.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A new page takes no taps for a moment, which this player needn't wait for. `browsers.test.js` tests that it does. */
function readAtOnce() {
  addEventListener("DOMContentLoaded", () => document.querySelector("main")?.getAnimations().forEach((it) => it.finish()));
}

export class Player {
  taps = 0;
  complaints = [];

  constructor(page, screen, { data, server } = {}) {
    Object.assign(this, { page, screen, data, server });
    page.setDefaultTimeout(10_000);
    page.addInitScript(readAtOnce);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && this.complaints.push(message.text()));
  }

  /** Runs a command against the same saved games. */
  command(...words) {
    return galloper(this.data, ...words);
  }

  /** Kills the program, or the offline app's worker, and comes back to the home page. */
  async restart() {
    await this.page.goto("about:blank");
    if (this.server instanceof Host) {
      const session = await this.page.context().newCDPSession(this.page);
      await session.send("ServiceWorker.enable");
      await session.send("ServiceWorker.stopAllWorkers");
    } else {
      await this.server.stop("SIGKILL");
      this.server = await serve(this.data);
    }
    await visit(this.page, this.server.address);
  }

  /** Taps something that stays on the page. */
  async choose(target) {
    this.taps += 1;
    await target.first().tap();
  }

  /** Taps something that leads to a page. */
  async tap(target) {
    const loaded = this.page.waitForEvent("load");
    await this.choose(typeof target === "string" ? this.page.getByText(target) : target);
    await loaded;
  }

  /** Puts fingers on the screen, moves each from its first spot to its second, and lifts them. */
  async swipe(...fingers) {
    const screen = await this.page.context().newCDPSession(this.page);
    const touch = (type, share) => {
      const spot = ([from, to], id) => ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : fingers.map(spot) });
    };
    await touch("touchStart", 0);
    for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
    // A finger that is still moving as it lifts makes a fling, and Chromium spends the next tap on stopping that.
    await this.page.waitForTimeout(150);
    await touch("touchEnd");
    await screen.detach();
  }

  /** Presses Tab until something has the focus, and then some keys. */
  async keys(target, ...keys) {
    const hasFocus = () => target.evaluate((it) => it === document.activeElement);
    for (let tabs = 0; !(await hasFocus()); tabs += 1) {
      assert.ok(tabs < 100, `the keyboard can't reach ${target}`);
      await this.page.keyboard.press("Tab");
    }
    for (const key of keys) await this.page.keyboard.press(key);
  }

  code(start) {
    return this.page.locator(`button[name=code][value^="${start}"]`);
  }

  async tapIfThere(start) {
    const there = (await this.code(start).count()) > 0;
    if (there) await this.tap(this.code(start));
    return there;
  }

  goOn() {
    return this.tap(this.page.locator(".bar .main"));
  }

  heading() {
    return this.page.locator("h1").innerText();
  }

  words() {
    return this.page.locator("main").innerText();
  }

  /** Holds the page to the design's look, and to axe's rules of accessibility. */
  async look(name) {
    const { page } = this;
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${this.screen}.png`), fullPage: true });
    }
    const faults = await page.evaluate(() => {
      const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
      const box = (it) => it.getBoundingClientRect();
      return [
        ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
        ...(shown(".main").length > 1 ? ["there is more than one main button"] : []),
        ...shown("a, button, summary, select, .chip")
          .filter((it) => Math.min(box(it).width, box(it).height) < 44)
          .map((it) => `too small to tap: ${it.textContent}`),
        ...shown("main :is(p, li, dd, dt, button, summary, label)")
          .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 18)
          .map((it) => `too small to read: ${it.textContent}`),
      ];
    });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
    const barriers = violations.map((it) => `${it.id}: ${it.nodes[0].html}`);
    assert.deepEqual([...faults, ...barriers], [], name);
  }
}
