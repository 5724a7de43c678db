// Panning and pinching the map, and telling a tap from a drag.

/** @typedef {{ x: number, y: number }} Spot In the window's pixels. */
/** @typedef {{ move(to: Spot): void, drop(at: Spot): void, cancel(): void }} Drag */

const CLOSEST = 6;
/** A finger may stray this many pixels, and still have tapped. */
const SLOP = 8;
const KEY_STEP = 60;
/** A screen narrower than this may zoom as close as one that is this wide. */
const NARROW = 600;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Viewport {
  /** @type {(at: Spot) => void} */
  onTap = () => {};
  /**
   * What a drag from a spot does, if not pan.
   * @type {(from: Spot) => Drag | undefined}
   */
  onDrag = () => undefined;
  /** The sheet's left, top and width, in pixels. */
  #place = { x: 0, y: 0, width: 0 };
  /** @type {Map<number, Spot>} */
  #fingers = new Map();
  /**
   * Where the one finger came down, until it has strayed.
   * @type {Spot | undefined}
   */
  #pressed;
  /** @type {Drag | undefined} */
  #drag;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} sheet
   * @param {number} aspect The sheet's width over its height.
   */
  constructor(frame, sheet, aspect) {
    this.frame = frame;
    this.sheet = sheet;
    this.aspect = aspect;
    Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "The map. The arrow keys move it." });
    frame.addEventListener("pointerdown", (event) => this.#down(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#up(event));
    frame.addEventListener("pointercancel", (event) => this.#up(event));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event);
    });
    frame.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.#pan(ARROWS[event.key][0] * KEY_STEP, ARROWS[event.key][1] * KEY_STEP);
    });
    new ResizeObserver(() => this.#reset()).observe(frame);
  }

  /**
   * @param {number} factor
   * @param {Spot} [about] It stays where it is. The middle of the frame, unless given.
   * @returns {void}
   */
  zoom(factor, about) {
    const [box, { x, y, width }] = [this.frame.getBoundingClientRect(), this.#place];
    const fits = Math.min(box.width, box.height * this.aspect);
    const grown = Math.min(Math.max(width * factor, fits), CLOSEST * Math.max(fits, NARROW)) / width;
    const [left, top] = about ? [about.x - box.x, about.y - box.y] : [box.width / 2, box.height / 2];
    this.#place = { x: left - (left - x) * grown, y: top - (top - y) * grown, width: width * grown };
    this.sheet.style.width = `${Math.round(this.#place.width)}px`;
    this.sheet.style.setProperty("--pixels", String(this.#place.width));
    this.#pan(0, 0);
  }

  /** @returns {void} */
  #reset() {
    const { clientWidth: across, clientHeight: down } = this.frame;
    const width = Math.min(across, down * this.aspect);
    this.#place = { x: (across - width) / 2, y: down - width / this.aspect, width };
    this.zoom(1);
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {void}
   */
  #pan(across, down) {
    /** @type {(wanted: number, spare: number) => number} */
    const kept = (wanted, spare) => (spare > 0 ? spare / 2 : Math.min(Math.max(wanted, spare), 0));
    const place = this.#place;
    place.x = kept(place.x + across, this.frame.clientWidth - place.width);
    place.y = kept(place.y + down, this.frame.clientHeight - place.width / this.aspect);
    this.sheet.style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #down(event) {
    if (event.button !== 0) return;
    this.frame.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, { x: event.x, y: event.y });
    this.#pressed = this.#fingers.size === 1 ? this.#fingers.get(event.pointerId) : undefined;
    this.#drag?.cancel();
    this.#drag = undefined;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #move(event) {
    const [was, now] = [this.#fingers.get(event.pointerId), { x: event.x, y: event.y }];
    if (!was || (this.#pressed && apart(this.#pressed, now) < SLOP)) return;
    if (this.#pressed) this.#drag = this.onDrag(this.#pressed);
    this.#pressed = undefined;
    this.#fingers.set(event.pointerId, now);
    const other = [...this.#fingers.values()].find((finger) => finger !== now);
    if (this.#drag) return this.#drag.move(now);
    if (other) this.zoom(apart(now, other) / (apart(was, other) || 1), { x: (was.x + other.x) / 2, y: (was.y + other.y) / 2 });
    this.#pan((now.x - was.x) / this.#fingers.size, (now.y - was.y) / this.#fingers.size);
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const [drag, pressed, lifted] = [this.#drag, this.#pressed, event.type === "pointerup"];
    [this.#drag, this.#pressed] = [undefined, undefined];
    if (lifted && pressed) this.onTap(pressed);
    else if (lifted) drag?.drop({ x: event.x, y: event.y });
    else drag?.cancel();
  }
}

/**
 * @param {Spot} one
 * @param {Spot} other
 * @returns {number}
 */
function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * Whichever of some things on the map is nearest to a spot, if any is within so many pixels or under it.
 * @param {Iterable<Element>} things
 * @param {Spot} spot
 * @param {number} reach
 * @returns {Element | undefined}
 */
export function nearest(things, spot, reach) {
  const near = [...things].flatMap((thing) => {
    const { x, y, width, height } = thing.getBoundingClientRect();
    const gap = apart({ x: x + width / 2, y: y + height / 2 }, spot);
    return width > 0 && gap <= Math.max(reach, width / 2) ? [{ thing, gap }] : [];
  });
  return near.sort((one, other) => one.gap - other.gap)[0]?.thing;
}
