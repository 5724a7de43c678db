// The `Store` trait of `galloper-web`, which says what each of these promises. They are called from `src/store.rs`.

import { result, transact } from "./database.js";

/** @typedef {{ id: number, name: string, revision: number, title: string, progress: string, played: number }} Game */
/** @typedef {{ id: number, revision: number, kind: string, title: string }} Shelved */

const GAMES = ["games", "records"];
const LIBRARY = ["library", "works"];

/** @type {(id: number) => IDBKeyRange} */
const recordsOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/**
 * @param {number} time
 * @returns {string} In the player's own time zone, as `2026-12-25`.
 */
function dayOf(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Promise<(Game & { day: string })[]>} */
export async function list() {
  /** @type {Game[]} */
  const games = await transact("readonly", GAMES, (games) => result(games.getAll()));
  games.sort((one, other) => other.played - one.played || other.id - one.id);
  return games.map((game) => ({ ...game, day: dayOf(game.played) }));
}

/**
 * @param {number} id
 * @returns {Promise<string[]>}
 */
export function records(id) {
  return transact("readonly", GAMES, (_, records) => result(records.getAll(recordsOf(id))));
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} progress
 * @param {string[]} steps
 * @returns {Promise<IDBValidKey | null>} Its id, unless the name is taken.
 */
export function create(name, title, progress, steps) {
  return transact("readwrite", GAMES, async (games, records) => {
    if (await result(games.index("name").count(name))) return null;
    const id = await result(games.add({ name, revision: steps.length, title, progress, played: Date.now() }));
    steps.forEach((record, nth) => records.add(record, [id, nth + 1]));
    return id;
  });
}

/**
 * @param {number} id
 * @param {number} revision
 * @param {string} title
 * @param {string} progress
 * @param {string} record
 * @returns {Promise<boolean>} Whether the game was still at that revision.
 */
export function append(id, revision, title, progress, record) {
  return transact("readwrite", GAMES, async (games, records) => {
    const game = await result(games.get(id));
    if (game?.revision !== revision) return false;
    games.put({ ...game, revision: revision + 1, title, progress, played: Date.now() });
    records.add(record, [id, revision + 1]);
    return true;
  });
}

/**
 * @param {number} id
 * @returns {Promise<void>}
 */
export function remove(id) {
  return transact("readwrite", GAMES, async (games, records) => {
    games.delete(id);
    records.delete(recordsOf(id));
  });
}

/** @returns {Promise<Shelved[]>} */
export async function library() {
  return (await transact("readonly", LIBRARY, (library) => result(library.getAll()))).reverse();
}

/**
 * @param {number} id
 * @returns {Promise<[number, string] | null>}
 */
export function work(id) {
  return transact("readonly", LIBRARY, async (library, works) => {
    const shelved = await result(library.get(id));
    return shelved ? [shelved.revision, await result(works.get(id))] : null;
  });
}

/**
 * @param {number | undefined} replacing
 * @param {number} revision That of the one replaced, or 0.
 * @param {string} kind
 * @param {string} title
 * @param {string} record
 * @returns {Promise<IDBValidKey | null>} Its id, unless the one replaced has been changed or removed.
 */
export function shelve(replacing, revision, kind, title, record) {
  return transact("readwrite", LIBRARY, async (library, works) => {
    const old = replacing === undefined ? { revision } : await result(library.get(replacing));
    if (old?.revision !== revision) return null;
    const id = await result(library.put({ ...old, revision: revision + 1, kind, title }));
    works.put(record, id);
    return id;
  });
}

/**
 * @param {number} id
 * @returns {Promise<void>}
 */
export function discard(id) {
  return transact("readwrite", LIBRARY, async (library, works) => {
    library.delete(id);
    works.delete(id);
  });
}
