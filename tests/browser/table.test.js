import assert from "node:assert/strict";
import { test } from "node:test";

import { sitDown } from "./player.js";

const BATTLES = { sectors: "Six sectors", ridge: "The ridge", battlegroup: "crossroads", options: "Smoliani" };

/** From the home page to the first instruction about the enemy. */
async function start(player, title, look = async () => {}) {
  await player.tap(player.page.locator("a.card h3", { hasText: title }));
  await look("new");
  await player.goOn();
  await look("briefing");
  await player.goOn();
  await look("plan");
  await player.goOn();
  await look("deployed");
}

/** Plays to the start of the next turn or to nightfall, reporting nothing, and gives the taps that it took. */
async function quietTurn(player) {
  const before = player.taps;
  await player.goOn();
  if ((await player.heading()) === "Fresh orders") {
    await player.look("fresh-orders");
    await player.goOn();
    player.taps -= 1;
  }
  while (await player.page.getByRole("button", { name: "His next command" }).count()) await player.goOn();
  return player.taps - before;
}

async function fight(player, turn) {
  if (turn === 2) await player.tapIfThere("sees:");
  if (turn === 3 || turn === 4) for (let spots = 0; spots < 3; spots += 1) await player.tapIfThere("spotted:");
  if (turn === 5) await player.tap(player.page.getByRole("button", { name: "In contact" }));
  if (turn === 6) await player.tapIfThere("tick:");
  if (turn === 7) await player.tapIfThere("arrived:");
  if (turn === 8) await player.tap(player.page.getByRole("button", { name: "Worn" }));
  if (turn === 9) await player.tap(player.page.getByRole("button", { name: "Mine" }));
}

for (const screen of ["tablet", "phone"]) {
  for (const [general, title] of Object.entries(BATTLES)) {
    test(`a whole game against ${general}, on a ${screen}`, async (t) => {
      const player = await sitDown(t, screen);
      const look = (name) => player.look(`${general}-${name}`);
      await start(player, title, look);
      assert.ok(player.taps <= 6);
      assert.match(await player.page.locator("main").textContent(), /Put down|Both armies are ready/);

      const commands = general === "options" ? 7 : 4;
      for (let turn = 1; !(await player.page.getByRole("button", { name: "Fight on" }).count()); turn += 1) {
        assert.ok((await quietTurn(player)) <= commands);
        assert.match(await player.heading(), new RegExp(`^Turn ${turn} of`));
        await fight(player, turn);
        if ([3, 5, 7].includes(turn)) await look(`turn-${turn}`);
      }
      await player.goOn();
      await player.goOn();
      assert.match(await player.heading(), /The day is|A drawn battle/);
      assert.match(await player.words(), /His plan/);
      await look("debrief");
    });
  }

  test(`my own table needs no typing, on a ${screen}`, async (t) => {
    const player = await sitDown(t, screen);
    const { page } = player;
    await player.look("home");
    await player.tap("My own table");
    for (const [sector, ground] of [["far.left", "hilly"], ["far.centre", "fortified"], ["far.right", "wooded"], ["near.left", "wooded"]]) {
      await player.choose(page.locator(`[name="${sector}"][value=${ground}]`));
    }
    for (const landmark of ["far.left.hill", "far.left.hill.star", "far.centre.village", "far.centre.village.star", "near.right.farm"]) {
      await player.choose(page.locator(`[name="${landmark}"]`));
    }
    await player.choose(page.locator(".muster").last().getByRole("button", { name: "More: Battery" }));
    await player.look("own-table");
    await player.goOn();
    await player.tap(page.locator(".option", { hasText: "Battlegroup" }));
    await player.look("own-new");
    await player.goOn();
    assert.match(await page.locator("main").textContent(), /Battery 4/);
    await player.goOn();
    await player.goOn();
    assert.match(await player.words(), /Blind 2\s+at the far centre village/);
    assert.ok(player.taps <= 20, `${player.taps} taps`);
  });
}

test("notes, overrules and undos reach the debrief, and a week later one screen says where things stand", async (t) => {
  const player = await sitDown(t, "upright", { colorScheme: "dark" });
  const { page } = player;
  await start(player, "Smoliani");
  await quietTurn(player);
  await player.tap(player.code("overrule:"));
  await player.look("overrule");
  await player.choose(page.locator('[name="a.verb"][value=attack]'));
  await page.selectOption("select", { label: "The heights" });
  await player.goOn();
  assert.match(await player.words(), /towards the heights/);
  await player.tap(player.code("note"));
  await page.fill("textarea", "<b>Berg</b> is low on powder");
  await player.goOn();
  await player.tap(player.code("ask:pursue"));
  await player.goOn();
  await player.tap("Undo");
  await player.look("undo");
  await player.goOn();
  assert.match(await player.words(), /Undone: My troops fell back/);
  await player.look("dark");

  await player.tap(page.locator(".brand"));
  await player.look("carry-on");
  await player.tap(page.locator(".saved .card"));
  assert.equal(await player.heading(), "Where things stand");
  assert.match(await player.words(), /<b>Berg<\/b> is low on powder/);
  await player.look("standing");
  await player.tap("Journal");
  await player.look("journal");
  await player.tap(page.getByRole("link", { name: "Play" }));
  await player.tap(player.code("end"));
  await player.goOn();
  assert.match(await player.words(), /You overruled him[^]*undoing “My troops fell back/);
});

test("the player rolls real dice for what isn't sealed, with scripts turned off", async (t) => {
  const player = await sitDown(t, "phone", { javaScriptEnabled: false });
  const { page } = player;
  await player.tap(page.locator("a.card h3", { hasText: "The ridge" }));
  await player.choose(page.getByText("Settings:"));
  await player.choose(page.locator('[name="a.real_dice"][value=yes]'));
  await player.goOn();
  await player.goOn();
  assert.equal(await player.heading(), "Roll a d6");
  await player.tap(page.getByRole("button", { name: "3", exact: true }));
  assert.match(await player.words(), /He deploys first/);
});

test("a report leaves the turn board where it was, and a stale page changes nothing", async (t) => {
  const player = await sitDown(t, "phone");
  await start(player, "Smoliani");
  await quietTurn(player);
  const worn = player.code("state:E:worn");
  await worn.scrollIntoViewIfNeeded();
  const before = await worn.boundingBox();
  await player.tap(worn);
  assert.equal(await worn.getAttribute("aria-pressed"), "true");
  assert.ok(Math.abs((await worn.boundingBox()).y - before.y) < 2);

  player.command("do", "smoliani", "state:E:broken");
  await player.goOn();
  assert.match(await player.words(), /changed nothing/);
  assert.equal(await player.heading(), "Turn 1 of 16");
});

test("a backup downloads and opens again", async (t) => {
  const player = await sitDown(t, "tablet");
  const { page } = player;
  await start(player, "Six sectors");
  await quietTurn(player);
  await player.tap("Journal");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download a backup").tap()]);
  await player.tap(page.locator(".brand"));
  await player.choose(page.getByText("Open a backup"));
  await page.setInputFiles("[type=file]", await download.path());
  await player.tap("Open it");
  assert.match(await player.words(), /It is turn 1 of 15/);
  await player.tap(page.locator(".brand"));
  await player.tap(page.getByRole("link", { name: "Ridge", exact: true }));
  await player.choose(page.getByText("His standing order"));
  await player.look("tables");
});
