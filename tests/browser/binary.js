// The Galloper that the tests run. GALLOPER names the binary, and GALLOPER_SITE a folder that `scripts/offline-site` built.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BINARY = process.env.GALLOPER ?? "target/debug/galloper";
export const SITE = process.env.GALLOPER_SITE;
/** The seed of each test's first game. The usual one is too big for a JavaScript number, as most real ones are. */
export const SEED = process.env.SEED ?? "1815061818150618181";

/** Runs a command against the saved games in a folder. */
export function galloper(data, ...words) {
  const seed = words[0] === "new" && !words.includes("--seed") ? ["--seed", SEED] : [];
  return execFileSync(BINARY, [...words, ...seed, "--data", data], { encoding: "utf8", maxBuffer: Infinity });
}

export async function serve(data) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--seed", SEED, "--data", data]);
  const address = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  return { address, stop: (signal) => server.kill(signal) && once(server, "exit") };
}

/** Where a program is installed. */
export function onPath(name) {
  const found = process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  if (!found) throw new Error(`${name} is not on the PATH. See what .ci/run installs.`);
  return found;
}
