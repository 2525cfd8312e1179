// Writing the places' names at a size that can be read. One with no room gives its code, or waits for a closer view.
"use strict";

const [USUAL_TYPE, SMALL_TYPE] = [11.5, 10]; // pixels
const FAR = 0.4; // below this scale, names are small and hide no unit
const NUDGES = [[0, 0], [0, -0.5], [0, 0.5], [-1, 0], [1, 0], [0, -1], [0, 1]]; // in type sizes
const ZOOM_STEP = 1.15; // names are laid out again only when the scale has changed by this much

class Names {
  /** @param {HTMLElement} layer @param {Board} board */
  constructor(layer, board) {
    this.layer = layer;
    this.board = board;
    this.level = NaN;
    this.ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    this.ruler.font = "500 100px system-ui, sans-serif";
  }

  /** @param {number} scale */
  show(scale) {
    const level = Math.round(Math.log(scale) / Math.log(ZOOM_STEP));
    if (level === this.level) return;
    this.level = level;
    const scaled = ZOOM_STEP ** level;
    const far = scaled < FAR;
    const size = Math.max((far ? SMALL_TYPE : USUAL_TYPE) / scaled, 10);
    const places = Object.entries(this.board.places);
    // Each place first holds some ground, so that a long name cannot push a neighbour off the map.
    /** @type {(Box | null)[]} */
    const held = places.map(([code, place]) => this.box([code], place.label, Math.min(size * 0.8, 22)));
    const texts = places.flatMap(([code, place], index) => {
      held[index] = null;
      const [x, y] = place.label;
      for (const lines of [[place.name], halves(place.name), [code]]) {
        for (const [across, down] of far ? NUDGES.slice(0, 1) : NUDGES) {
          const box = this.box(lines, [x + across * size, y + down * size], size);
          if (held.some((other) => other && overlap(box, other) > 0)) continue;
          const hiding = this.board.covered.reduce((sum, other) => sum + overlap(box, other), 0);
          if (hiding < (far ? 150 : 0.5 * size * size) || (lines[0] === code && !far)) {
            held[index] = box;
            const middle = (box[0] + box[2]) / 2;
            return lines.map((line, row) => make("text", { x: middle, y: box[1] + size * (row + 0.8) }, line));
          }
        }
      }
      return [];
    });
    this.layer.setAttribute("font-size", String(size));
    this.layer.setAttribute("stroke-width", String(size / 5));
    this.layer.replaceChildren(...texts);
  }

  /** @param {string[]} lines @param {Point} middle @param {number} size @returns {Box} */
  box(lines, [x, y], size) {
    const across = (Math.max(...lines.map((line) => this.ruler.measureText(line).width)) / 200 + 0.12) * size;
    const down = (lines.length * size) / 2;
    const middle = clamp(x, across, this.board.width - across);
    return [middle - across, y - down, middle + across, y + down];
  }
}

/** A name on two lines that are as even as its words allow. @param {string} name */
function halves(name) {
  const words = name.split(" ");
  const pairs = words.slice(1).map((_, cut) => [words.slice(0, cut + 1).join(" "), words.slice(cut + 1).join(" ")]);
  const longer = (/** @type {string[]} */ pair) => Math.max(pair[0].length, pair[1].length);
  return pairs.sort((one, other) => longer(one) - longer(other))[0] ?? [name];
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  const across = Math.min(one[2], other[2]) - Math.max(one[0], other[0]);
  return across > 0 ? across * Math.max(0, Math.min(one[3], other[3]) - Math.max(one[1], other[1])) : 0;
}
