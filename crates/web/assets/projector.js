// The clock of a battle. Its time is in turns: 0 is the deployment, and 2.5 is halfway through the third.

import { Scene } from "./scene.js";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
/** The most that one frame moves the clock on, in milliseconds, so that nothing is missed while a page is hidden. */
const LONGEST_FRAME = 100;

/** It sends "play" as it starts, "tick" whenever the picture changes, and "turn" on playing to the end of one. */
export class Projector extends EventTarget {
  time = 0;
  speed = 1;
  playing = false;
  /** @type {Scene[]} */
  scenes = [];
  /**
   * Gets another turn, when the last has been watched. It says whether there was one.
   * @type {() => Promise<boolean>}
   */
  more = async () => false;
  /** @type {Scene | undefined} */
  #shown;
  #until = Infinity;
  #running = false;

  /** @param {Element} holder Its children are the scenes. */
  constructor(holder) {
    super();
    this.holder = holder;
    this.load();
    this.time = this.last;
  }

  /** The last turn that has been fought. */
  get last() {
    return this.scenes.length - 1;
  }

  /** The turn on the map. */
  get turn() {
    return Math.ceil(this.time);
  }

  /** How far through it, from 0 to 1. With motion reduced, each turn is shown only as it ends. */
  get progress() {
    return CALM.matches ? 1 : 1 - (this.turn - this.time);
  }

  /** Whether the picture is one that stays, and so should show the traces of its turn. */
  get still() {
    return CALM.matches || (!this.playing && this.progress === 1);
  }

  /**
   * Takes in the scenes that the page now has.
   * @returns {void}
   */
  load() {
    const known = new Map(this.scenes.map((scene) => [scene.element, scene]));
    this.scenes = [...this.holder.children].map((element) => known.get(element) ?? new Scene(element));
    for (const scene of this.scenes) scene.hide();
  }

  /**
   * @param {number} time
   * @returns {void}
   */
  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.last);
    if (this.#shown !== this.scenes[this.turn]) this.#shown?.hide();
    this.#shown = this.scenes[this.turn];
    this.#shown.show(this.progress);
    this.dispatchEvent(new Event("tick"));
  }

  /**
   * @param {number} [until] The time at which to pause.
   * @returns {void}
   */
  play(until = Infinity) {
    [this.playing, this.#until] = [true, until];
    this.dispatchEvent(new Event("play"));
    this.seek(this.time);
    if (!this.#running) this.#run();
  }

  /** @returns {void} */
  pause() {
    this.playing = false;
    this.seek(this.time);
  }

  /** @returns {Promise<void>} */
  async #run() {
    this.#running = true;
    let before = await new Promise(requestAnimationFrame);
    while (this.playing) {
      if (this.time >= this.#until || (this.time === this.last && !(await this.more().catch(() => false)))) break;
      const now = await new Promise(requestAnimationFrame);
      const end = Math.min(Math.floor(this.time) + 1, this.last);
      const gone = (Math.min(now - before, LONGEST_FRAME) * this.speed) / this.scenes[end].length;
      before = now;
      if (!this.playing) break;
      this.seek(Math.min(this.time + gone, end));
      if (this.time === end) this.dispatchEvent(new Event("turn"));
    }
    this.#running = false;
    this.pause();
  }
}
