// Chromium, Firefox and WebKit by WebDriver, and a player who taps at any of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { onPath, serve, SITE } from "./binary.js";
import { Host } from "./offline-host.js";

/** In milliseconds. It is long enough to watch a whole battle on a busy machine. */
const PATIENCE = 180_000;
const SCREEN = { width: 1180, height: 900 };

/** For each, the command that starts its driver, what the driver is asked for, and what it can press with. */
export const BROWSERS = {
  Chromium: {
    driver: [onPath("chromedriver")],
    pointer: Pointer.Type.TOUCH,
    capabilities: {
      browserName: "chrome",
      "goog:chromeOptions": {
        binary: process.env.CHROMIUM ?? onPath("chromium"),
        args: ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      },
    },
  },
  Firefox: {
    driver: [onPath("geckodriver"), "--websocket-port=0"],
    pointer: Pointer.Type.TOUCH,
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: onPath("firefox-esr"),
        args: ["-headless"],
        prefs: { "dom.w3c_touch_events.enabled": 1 },
      },
    },
  },
  WebKit: {
    driver: [onPath("xvfb-run"), "--auto-servernum", onPath("WebKitWebDriver")],
    pointer: Pointer.Type.TOUCH,
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** Starts a Galloper with no games, and opens its home page. The offline app then loses its host. */
export async function sitDown(test, { driver: [program, ...flags], capabilities, pointer }) {
  const data = mkdtempSync(join(tmpdir(), "galloper-"));
  const server = await (SITE ? Host.serving(SITE) : serve(data));
  const port = await findFreePort();
  // In a group of its own, so that the browser and its screen can be ended with it.
  const driver = spawn(program, [...flags, `--port=${port}`], { detached: true, stdio: "ignore", env: { ...process.env, HOME: data, TMPDIR: data } });
  const player = new Player(pointer, server.address, data);
  test.after(async () => {
    await player.browser?.quit().catch(() => {});
    process.kill(-driver.pid);
    await Promise.all([once(driver, "exit"), server.stop()]);
    rmSync(data, { recursive: true, force: true, maxRetries: 10 });
  });
  await waitForServer(`http://127.0.0.1:${port}`, PATIENCE);
  player.browser = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
  await player.browser.manage().window().setRect(SCREEN);
  await player.browser.get(server.address);
  await player.sees(".masthead");
  if (SITE) server.stop();
  return player;
}

class Player {
  constructor(pointer, address, data) {
    Object.assign(this, { pointer, address, data });
  }

  open(path) {
    return this.browser.get(this.address + path);
  }

  /** Runs a function in the page. */
  run(script, ...details) {
    return this.browser.executeScript(script, ...details);
  }

  /** Runs a function in the page until it gives something. It can't be run while one page gives way to the next. */
  async until(script, ...details) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await pause(50)) {
      const found = await this.run(script, ...details).catch(() => undefined);
      if (found) return found;
    }
    throw new Error(`${script} never held for ${details}. The page says: ${await this.words("body")}`);
  }

  sees(selector, words = "") {
    const isThere = (selector, words) => document.readyState === "complete" && document.querySelector(selector)?.textContent.includes(words);
    return this.until(isThere, selector, words);
  }

  words(selector) {
    return this.run((selector) => document.querySelector(selector)?.textContent, selector);
  }

  /** Where the middle of something is, once it is on the screen and can be tapped. */
  spot(selector) {
    return this.until((selector) => {
      const thing = document.querySelector(selector);
      thing.scrollIntoView({ block: "center" });
      const { x, y, width, height } = thing.getBoundingClientRect();
      const spot = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      const hit = document.elementFromPoint(spot.x, spot.y);
      return document.readyState === "complete" && (thing.closest(".viewport, svg, label") ?? thing).contains(hit) && spot;
    }, selector);
  }

  /** Does what `steps` gives for a finger. */
  #touch(steps) {
    const finger = new Pointer("finger", this.pointer);
    return this.browser.actions({ async: true }).insert(finger, ...steps(finger)).perform();
  }

  tapAt(spot) {
    return this.#touch((finger) => [finger.move({ ...spot, duration: 0 }), finger.press(), finger.release()]);
  }

  /** Taps something that stays on the page. */
  async choose(selector) {
    await this.tapAt(await this.spot(selector));
  }

  /** Taps something that leads to a page. A blank document on the way there is not that page. */
  async tap(selector) {
    await this.run(() => (window.isLeft = true));
    await this.choose(selector);
    await this.until(() => !window.isLeft && document.readyState === "complete" && document.querySelector("main") !== null);
  }

  /** The finger rests before it lifts, or a browser would take it for a fling. */
  swipe(from, to) {
    const along = (share) => ({ x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share), duration: 50 });
    return this.#touch((finger) => [
      finger.move(along(0)),
      finger.press(),
      ...[0.25, 0.5, 0.75, 1].map((share) => finger.move(along(share))),
      { type: "pause", duration: 200 },
      finger.release(),
    ]);
  }

  /** Where a point of the scenario is on the screen. */
  ground(map, point) {
    return this.run((selector, point) => {
      const map = document.querySelector(selector);
      const drawn = new DOMPoint(point.x, point.y).matrixTransform(new DOMMatrix(map.dataset.toGround).inverse());
      const { x, y } = drawn.matrixTransform(map.getScreenCTM());
      return { x, y };
    }, map, point);
  }
}
