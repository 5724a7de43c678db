// Campaigns: one on the map with a battle of each kind, a chain, and one that is drawn in the workshop.

import assert from "node:assert/strict";
import { test } from "node:test";

import { A_WHOLE_BATTLE } from "./map-game.js";
import { middle, sitDown } from "./player.js";

const A_CAMPAIGN = { timeout: 600_000 };
const link = (page, name) => page.getByRole("link", { name, exact: true });
const town = (page, name) => page.getByRole("button", { name: `March on ${name}` });
const isThere = async (thing) => (await thing.count()) > 0;

/** Every column marches on a town. It gives how many taps that turn took. */
async function march(player, goal) {
  const before = player.taps;
  const columns = await player.page.locator("div.in-hand a").count();
  for (let nth = 0; nth < columns; nth += 1) await player.tap(town(player.page, goal));
  await player.goOn();
  return player.taps - before;
}

/** Begins the battle that is waiting, and plays its first turn. */
async function beginAtTheTable(player) {
  await player.tap(link(player.page, "At my table"));
  await player.tap(player.page.locator("a.option", { hasText: "Sectors" }));
  while (!/^Turn 1 of/.test(await player.heading())) await player.goOn();
}

async function finishAtTheTable(player) {
  const { page } = player;
  await page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
  await player.tap(player.code("end"));
  while (!(await isThere(link(page, "Back to the campaign")))) await player.goOn();
  await player.goOn();
  await player.choose(page.locator("[name=winner]"));
  await player.choose(page.locator('[name="blue.0"][value=mauled]'));
  await player.choose(page.locator('[name="red.0"][value=lost]'));
  await player.look("campaign-returns");
  await player.goOn();
}

async function fightOnTheMap(player) {
  const { page } = player;
  await player.tap(link(page, "On the map"));
  await player.goOn();
  await page.locator("#heed").tap();
  await page.selectOption("#speed", "4");
  await page.locator("#play").tap();
  await page.locator(".verdict").waitFor(A_WHOLE_BATTLE);
  await player.tap(link(page, "Back to the campaign"));
  assert.equal(await page.locator("[name=winner]:checked").count(), 1);
  await player.goOn();
}

async function settle(player) {
  const loaded = player.page.waitForEvent("load", A_WHOLE_BATTLE);
  await player.choose(player.code("settle"));
  await loaded;
}

test("a map campaign is played to its end, with a battle of each kind and a restart in the middle of one", A_CAMPAIGN, async (t) => {
  const player = await sitDown(t, "tablet");
  const { page } = player;
  await player.tap("Start a campaign");
  await player.look("campaigns");
  await player.tap(page.locator("a.card h3", { hasText: "The Ilmen line" }));
  await player.choose(page.getByText("Half an hour"));
  await player.look("campaign-start");
  await player.goOn();

  const interrupted = async () => {
    await beginAtTheTable(player);
    await player.restart();
    await player.tap(page.locator("a.card", { hasText: "A campaign with" }));
    await player.look("campaign-battle-begun");
    await player.tap(link(page, "Carry on the battle"));
    await player.goOn();
    assert.match(await player.heading(), /^Turn 1 of/);
    await finishAtTheTable(player);
  };
  const ways = [interrupted, () => fightOnTheMap(player)];
  let battles = 0;
  while (!(await isThere(page.locator("#replay")))) {
    if (await isThere(player.code("settle"))) {
      await player.look("campaign-battle");
      await (ways[battles++] ?? settle)(player);
    } else {
      await player.look("campaign-marches");
      // Whichever of these he holds, marching on it brings on a battle.
      const goal = ["Ilmenstadt", "Steinach", "Kirchberg"][Math.floor(parseInt((await player.heading()).slice(5)) / 3) % 3];
      assert.ok((await march(player, goal)) <= 6);
    }
  }

  await player.choose(page.locator("#later"));
  assert.match(await page.locator(".go:not([hidden])").innerText(), /Turn 1[^]*What you believed[^]*What was true[^]* was to /);
  await player.look("campaign-end");
  await player.goOn();
  const chronicle = await player.words();
  for (const how of ["fought at the table", "fought on the map"]) assert.equal(chronicle.split(how).length, 2, how);
  assert.equal(chronicle.split("Galloper settled it").length - 1, battles - 2);
  assert.ok(battles >= 3);
  await player.look("chronicle");
  await player.choose(page.getByText("Save it for a blog"));
  const [file] = await Promise.all([page.waitForEvent("download"), player.choose(page.getByText("Save as a web page"))]);
  assert.equal(file.suggestedFilename(), "The-Ilmen-line.html");
});

test("a chain starts in three taps, and is played to its end on a phone", A_CAMPAIGN, async (t) => {
  const player = await sitDown(t, "phone");
  const { page } = player;
  await player.tap("Start a campaign");
  await player.look("campaigns");
  await player.tap("A new chain");
  await player.look("chain-start");
  await player.goOn();
  assert.match(await player.heading(), /^Battle 1/);
  assert.equal(player.taps, 3);
  await player.look("chain-battle");

  await beginAtTheTable(player);
  await finishAtTheTable(player);
  await player.tap(link(page, "Army"));
  assert.match(await player.words(), /1 battle\./);
  await player.look("campaign-army");
  await player.goOn();
  while (await isThere(player.code("settle"))) await settle(player);
  assert.match(await player.heading(), /^(Victory to|The campaign is drawn)/);
  await player.look("chain-end");
});

test("on a phone, a march is ordered, forced and taken back by taps", async (t) => {
  const player = await sitDown(t, "phone");
  const { page } = player;
  await page.goto(`${player.server.address}campaigns/the-valley`);
  await player.goOn();
  await player.tap(town(page, "Dayton"));
  await player.tap("Force the march");
  assert.match(await player.words(), /Force the march on Dayton/);
  await player.look("campaign-marches");
  await player.tap(player.code("undo"));
  assert.match(await player.words(), /March on Dayton/);
});

test("a campaign's map is drawn in the workshop, and played", async (t) => {
  const player = await sitDown(t, "tablet");
  const { page } = player;
  await player.tap(link(page, "Workshop"));
  await player.tap("Draw a campaign's map");
  await player.choose(page.locator("[name=tool][value=road]"));
  const towns = page.locator("#sketch .objective");
  await player.swipe([await middle(towns.first()), await middle(towns.last())]);
  await link(page, "Play it").waitFor();
  await player.look("workshop-campaign");
  await player.tap(link(page, "Towns, roads and rivers"));
  await page.locator('[name="towns.1.name"]').fill("Eastwick");
  await player.look("workshop-towns");
  await player.goOn();
  await player.goOn();
  await player.goOn();
  assert.ok(await town(page, "Eastwick").isVisible());
});
