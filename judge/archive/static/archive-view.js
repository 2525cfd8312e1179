// Panning and zooming the board by finger, wheel and keys, and the helpers that the board's scripts share.
"use strict";

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, right, bottom */
/** @typedef {{name: string, label: Point, facts: string, neighbours: string[]}} Place */
/** @typedef {{width: number, height: number, places: Record<string, Place>, covered: Box[], homes: Record<string, string[]>}} Board */

const CLOSEST = 2.2; // pixels to a unit of the map
const READABLE = 0.8; // a view that frames something goes no closer
const TAP_SLACK = 8; // pixels that a finger may slip

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const drawn = ["g", "path", "text"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A value that is kept for this game. Where the browser refuses storage, it is simply forgotten.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 */
function remembered(store, name) {
  const key = `${location.pathname.replace(/[^/]*$/, "")}#${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[store].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    write(value) {
      try {
        window[store].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

class View {
  /**
   * @param {HTMLElement} svg
   * @param {Board} board
   * @param {(scale: number) => void} onZoom
   * @param {(place: string | undefined) => void} onTap
   */
  constructor(svg, board, onZoom, onTap) {
    this.svg = svg;
    this.board = board;
    this.onZoom = onZoom;
    this.onTap = onTap;
    this.saved = remembered("sessionStorage", "view");
    const { width, height } = svg.getBoundingClientRect();
    const filling = height > width ? height / board.height : 0; // upright, the whole map would be a strip
    /** @type {{x: number, y: number, scale: number}} the point of the map in the middle, and pixels to a unit */
    this.at = this.saved.read() ?? { x: board.width / 2, y: board.height / 2, scale: filling };
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    this.travelled = 0;
    this.gliding = 0;
    this.listen();
    this.move(this.at);
  }

  listen() {
    const svg = this.svg;
    svg.tabIndex = 0;
    svg.addEventListener("pointerdown", (event) => {
      this.travelled = this.fingers.size ? Infinity : 0;
      if (event.button === 0) this.fingers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.fingers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    svg.addEventListener("click", (event) => {
      // Not `event.target`: a phone moves that to whatever nearby looks clickable.
      const under = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-place]");
      if (this.travelled < TAP_SLACK) this.onTap(under?.getAttribute("data-place") ?? undefined);
    });
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002; // lines; a pinch on a trackpad; pixels
      this.zoom(Math.exp(-event.deltaY * speed), [event.clientX, event.clientY]);
    };
    svg.addEventListener("wheel", wheel, { passive: false });
    svg.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.move(this.at)).observe(svg);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const from = this.fingers.get(event.pointerId);
    if (!from) return;
    /** @type {Point} */
    const to = [event.clientX, event.clientY];
    this.fingers.set(event.pointerId, to);
    this.travelled += distance(from, to);
    if (this.travelled < TAP_SLACK) return;
    const other = [...this.fingers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 2 : 1;
    this.pan((from[0] - to[0]) / share, (from[1] - to[1]) / share);
    if (other) this.zoom(distance(to, other) / (distance(from, other) || 1), between(to, other, 0.5));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.pan(-80, 0),
      ArrowRight: () => this.pan(80, 0),
      ArrowUp: () => this.pan(0, -80),
      ArrowDown: () => this.pan(0, 80),
      "+": () => this.zoom(1.4),
      "=": () => this.zoom(1.4),
      "-": () => this.zoom(1 / 1.4),
    };
    if (event.key in keys && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      keys[event.key]();
    }
  }

  /** @param {number} across @param {number} down in pixels */
  pan(across, down) {
    const { x, y, scale } = this.at;
    cancelAnimationFrame(this.gliding);
    this.move({ x: x + across / scale, y: y + down / scale, scale });
  }

  /** @param {number} factor @param {Point} [fixed] a point of the window that stays where it is */
  zoom(factor, fixed) {
    const box = this.svg.getBoundingClientRect();
    const [across, down] = fixed ? [fixed[0] - box.x - box.width / 2, fixed[1] - box.y - box.height / 2] : [0, 0];
    const scale = this.limited(this.at.scale * factor);
    const shift = 1 / this.at.scale - 1 / scale;
    cancelAnimationFrame(this.gliding);
    this.move({ x: this.at.x + across * shift, y: this.at.y + down * shift, scale });
  }

  showAll() {
    this.glide({ x: this.board.width / 2, y: this.board.height / 2, scale: this.limited(0) });
  }

  /**
   * Bring points into view, moving as little as will do; with `closely`, centred and near enough to read.
   * @param {Point[]} points
   * @param {{hidden?: number, closely?: boolean, atOnce?: boolean}} how `hidden` pixels at the bottom are covered
   */
  frame(points, { hidden = 0, closely = false, atOnce = false }) {
    if (!points.length) return;
    const { width, height } = this.svg.getBoundingClientRect();
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const margin = closely ? 110 : 50;
    const [left, right] = [Math.min(...xs) - margin, Math.max(...xs) + margin];
    const [top, bottom] = [Math.min(...ys) - margin, Math.max(...ys) + margin];
    const fitting = Math.min(width / (right - left), (height - hidden) / (bottom - top));
    const scale = this.limited(Math.min(fitting, closely ? READABLE : Math.max(this.at.scale, READABLE * 0.7)));
    const [across, down, covered] = [width / 2 / scale, height / 2 / scale, hidden / scale];
    const middle = closely ? { x: (left + right) / 2, y: (top + bottom + covered) / 2 } : this.at;
    const x = clamp(middle.x, right - across, left + across);
    const y = clamp(middle.y, bottom + covered - down, top + down);
    if (atOnce) this.move({ x, y, scale });
    else this.glide({ x, y, scale });
  }

  /** @param {{x: number, y: number, scale: number}} to */
  glide(to) {
    cancelAnimationFrame(this.gliding);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.move(to);
    const [from, began] = [this.at, performance.now()];
    const step = () => {
      const done = 1 - (1 - Math.min((performance.now() - began) / 220, 1)) ** 2;
      const [x, y] = between([from.x, from.y], [to.x, to.y], done);
      this.move({ x, y, scale: from.scale + (to.scale - from.scale) * done });
      if (done < 1) this.gliding = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {number} scale */
  limited(scale) {
    const { width, height } = this.svg.getBoundingClientRect();
    return clamp(scale, Math.min(width / this.board.width, height / this.board.height), CLOSEST);
  }

  /** The map may rise off the bottom of its frame, so that the card need hide none of it. */
  move(/** @type {{x: number, y: number, scale: number}} */ to) {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width || !height) return;
    const scale = this.limited(to.scale);
    const [across, down] = [width / 2 / scale, height / 2 / scale];
    const x = clamp(to.x, across, this.board.width - across);
    const y = clamp(to.y, Math.min(down, this.board.height / 2), this.board.height);
    this.at = { x, y, scale };
    this.svg.setAttribute("viewBox", `${x - across} ${y - down} ${2 * across} ${2 * down}`);
    this.saved.write(this.at);
    this.onZoom(scale);
  }
}

/** Halfway between the limits if they cross. @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return least > most ? (least + most) / 2 : Math.min(Math.max(value, least), most);
}

/** @param {Point} one @param {Point} other */
function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}
