// The main jobs in each of the three browsers. With GALLOPER_SITE set, they are done in the offline app with its host gone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { SITE } from "./binary.js";
import { BROWSERS, sitDown } from "./webdriver.js";

const MAIN = ".bar .main";
const SHOWN = ".scene:not([display])";
const SMOLIANI = { x: 700, y: 440 };

async function dragAMarker(player) {
  const to = { x: 500, y: 500 };
  await player.swipe(await player.spot(".troops.movable[data-mark=I]"), await player.ground(".ground svg.map", to));
  const [x, y] = (await player.run(() => document.querySelector('[name="a.at.I"]').value)).split(",").map(Number);
  assert.ok(Math.hypot(x - to.x, y - to.y) < 40, `${x},${y}`);
}

/** The words of the masthead's links. A page that has no masthead fails, with what it does say. */
async function links(player) {
  return (await player.words(".masthead nav")) ?? assert.fail(await player.words("body"));
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`a table game against the thinker, with markers dragged, in ${name}`, async (t) => {
    const player = await sitDown(t, browser);
    await player.open("new/own?turns=3&general=thinker");
    assert.equal(await player.run(() => crossOriginIsolated), Boolean(SITE), "offline, threads may share memory");
    let drags = 0;
    for (let taps = 0; !(await links(player)).includes("Debrief"); taps += 1) {
      assert.ok(taps < 30 && !(await player.words(".notice")), await player.words("main"));
      if (await player.words(".troops.movable[data-mark=I]")) {
        await dragAMarker(player);
        drags += 1;
      }
      await player.tap(MAIN);
    }
    assert.ok(drags > 0);
    assert.match(await player.words("main"), /\d+ tries/);
  });

  test(`a map game against the thinker, with an order dragged, and then its saved replay, in ${name}`, async (t) => {
    const player = await sitDown(t, browser);
    await player.open("map/smoliani");
    await player.choose('[name=red][value="thinker:quick"]');
    await player.tap(MAIN);
    await player.choose("[name=mode][value=order]");
    await player.swipe(await player.spot(`${SHOWN} .flag[data-command=blue-2]`), await player.ground(".armies", SMOLIANI));
    await player.sees("#blue-2 summary", "Attack Smoliani");
    await player.choose("#heed");
    await player.browser.findElement({ css: '#speed [value="4"]' }).click();
    await player.choose("#play");
    await player.sees(".verdict", "Losses");

    const verdict = await player.words(".verdict h2");
    const file = join(player.data, "replay.html");
    writeFileSync(file, await player.run(() => fetch(document.querySelector("[href$='/replay']").href).then((it) => it.text())));
    await player.browser.get(pathToFileURL(file).href);
    await player.sees("#clock", "Deployment");
    await player.choose("#step");
    await player.sees("#clock", "Turn 1 of");
    await player.sees(`${SHOWN} .flag.red`);
    assert.equal(await player.words(".verdict h2"), verdict);
  });

  test(`the second half of a double tap begins no second turn, in ${name}`, async (t) => {
    const player = await sitDown(t, browser);
    await player.open("new/ridge-line");
    while (!(await player.words(MAIN)).includes("Begin turn 1")) await player.tap(MAIN);
    await player.tap(MAIN);
    const heading = await player.words("h1");
    const button = await player.spot(MAIN);
    // The page's clock is put back and stopped, so that the tap comes at this moment however slow the machine is.
    const moments = await player.run(() => {
      const main = document.querySelector("main");
      main.replaceWith(main);
      addEventListener("click", () => (window.wasTapped = true));
      addEventListener("submit", () => (window.wasSent = true));
      return main.getAnimations().map((it) => {
        it.pause();
        return (it.currentTime = 300);
      });
    });
    await player.tapAt(button);
    assert.deepEqual(moments, [300]);
    await player.until(() => window.wasTapped);
    assert.ok(!(await player.run(() => window.wasSent)));
    assert.equal(await player.words("h1"), heading);

    await player.run(() => document.querySelector("main").getAnimations()[0].play());
    await player.tap(MAIN);
    assert.notEqual(await player.words("h1"), heading);
  });
}
