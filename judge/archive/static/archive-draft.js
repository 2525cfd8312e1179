// The orders that a player has tapped: keeping them, undoing them and drawing them. The types are core/board_view.py's.
"use strict";

/** @typedef {{line: string, words: string, sign: string, points: Point[], caption?: string, slot: string}} Order */
/** @typedef {{label: string, place?: string, order?: Order, question?: string, options?: Choice[]}} Choice */
/**
 * @typedef {object} Decision
 * @property {string} title
 * @property {string} question
 * @property {Choice[]} options
 * @property {string} silence
 * @property {number} wanted
 * @property {number} most
 * @property {string} place
 * @property {Point | null} at
 */
/** @typedef {{heading: string, decisions: Record<string, Decision[]>}} OrderForm */
/** @typedef {{decision: Decision, order: Order}} Given */

const MOST_UNDONE = 60;
const UNIT = 21; // the radius that a line keeps clear of

/** @param {Choice[]} options @returns {Order[]} */
function ordersUnder(options) {
  return options.flatMap((option) => option.order ?? ordersUnder(option.options ?? []));
}

class Draft {
  /**
   * @param {string} seat
   * @param {Decision[]} decisions the seat's
   * @param {string} phase what was kept for any other phase is dropped
   */
  constructor(seat, decisions, phase) {
    this.decisions = decisions;
    this.phase = phase;
    this.saved = remembered("localStorage", `orders ${seat}`);
    const kept = this.saved.read();
    /** @type {[number, string][][]} each state so far, as the decisions' numbers and the orders' lines */
    this.history = kept?.phase === phase ? kept.history : [[]];
    this.given = this.restored();
  }

  /** @returns {Given[]} */
  restored() {
    return this.history[this.history.length - 1].flatMap(([number, line]) => {
      const decision = this.decisions[number];
      const order = ordersUnder(decision?.options ?? []).find((each) => each.line === line);
      return order ? [{ decision, order }] : [];
    });
  }

  /** @param {Decision} decision */
  of(decision) {
    return this.given.filter((each) => each.decision === decision);
  }

  owed() {
    return this.decisions.filter((decision) => this.of(decision).length < decision.wanted);
  }

  /** If the decision then has too many orders, its oldest gives way. @param {Decision} decision @param {Order} order */
  give(decision, order) {
    const others = this.of(decision).filter((each) => !order.slot || each.order.slot !== order.slot);
    const standing = others.slice(Math.max(0, others.length - decision.most + 1));
    this.change([...this.given.filter((each) => each.decision !== decision), ...standing, { decision, order }]);
  }

  /** @param {Given} given */
  drop(given) {
    this.change(this.given.filter((each) => each !== given));
  }

  /** @param {Given[]} given */
  change(given) {
    this.given = given;
    this.history = [...this.history.slice(-MOST_UNDONE), given.map((each) => this.stored(each))];
    this.save();
  }

  /** @param {Given} given @returns {[number, string]} */
  stored({ decision, order }) {
    return [this.decisions.indexOf(decision), order.line];
  }

  undo() {
    if (this.history.length < 2) return;
    this.history.pop();
    this.given = this.restored();
    this.save();
  }

  save() {
    this.saved.write({ phase: this.phase, history: this.history });
  }

  lines() {
    return this.decisions.flatMap((decision) => this.of(decision).map((each) => each.order.line));
  }

  /** The orders' signs, and a ring round each unit that has none. */
  drawing() {
    const rings = this.owed().flatMap(({ at }) => (at ? [cased("unordered", ring(at, 23))] : []));
    return [...rings, ...this.given.flatMap(({ order }) => (order.points.length ? [signOf(order)] : []))];
  }
}

/** @param {Order} order */
function signOf({ sign, points, caption }) {
  const [from, to, aim] = points;
  const [x, y] = from;
  if (sign === "move" || sign === "retreat") return arrow(sign, from, to);
  if (aim) {
    const joint = between(to, aim, 0.6);
    const tie = cased(sign, `M${short(joint, from, UNIT)}L${joint}${ring(joint, 4)}`);
    return make("g", {}, make("g", { opacity: 0.35 }, arrow("move", to, aim)), tie);
  }
  if (to) return cased(sign, `M${short(to, from, UNIT)}L${short(from, to, 26)}${ring(to, 26)}`);
  if (sign === "remove") return cased(sign, `M${x - 16} ${y - 16}l32 32m0-32-32 32`);
  const plus = sign === "add" ? `M${x - 9} ${y}h18m-9-9v18` : "";
  const label = make("text", { x, y: sign === "add" ? y + 42 : y - 24 }, caption ?? "");
  return cased(sign, ring(from, sign === "declare" ? 17 : 22) + plus, label);
}

/** @param {string} sign @param {Point} from @param {Point} to */
function arrow(sign, from, to) {
  const tip = short(from, to, 12);
  const base = short(from, tip, 19);
  const [across, down] = [(tip[1] - base[1]) / 2, (base[0] - tip[0]) / 2];
  const head = `M${tip}L${base[0] + across} ${base[1] + down}L${base[0] - across} ${base[1] - down}z`;
  return cased(sign, `M${short(to, from, UNIT - 4)}L${base}`, make("path", { class: "head", d: head }));
}

/** The point that far before `to`. @param {Point} from @param {Point} to @param {number} gap */
function short(from, to, gap) {
  return between(to, from, Math.min(gap / (distance(from, to) || 1), 0.45));
}

/** @param {Point} middle @param {number} radius */
function ring([x, y], radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** A line with a white edge. @param {string} sign @param {string} d @param {Element[]} more */
function cased(sign, d, ...more) {
  return make("g", { class: sign }, make("path", { class: "casing", d }), make("path", { d }), ...more);
}
