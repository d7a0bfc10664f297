// Lights the legal moves on a board, and tells which of them a tap meant.
import { el } from "../replay/svg.js";

// A finger that misses every lit thing means the nearest within so many pixels.
const FINGER = 22;
// The least width of a cell, in the board's units, that has room for its odds.
const ROOMY = 40;

const risk = ({ odds: [hoped] }) => (!hoped || hoped.chance > 0.95 ? "safe" : hoped.chance >= 0.5 ? "fair" : "long");
const hope = (move) => move.odds[0]?.chance ?? 1;

export class Lights {
  #lit = new Map();
  #layer = el("g", { class: "lights" });

  constructor(board, lens) {
    Object.assign(this, { board, lens, svg: board.svg });
  }

  clear() {
    for (const node of this.#lit.keys()) delete node.dataset.lit;
    this.#lit.clear();
    this.#layer.remove();
  }

  // The moves that a tap on the board can pick.
  get moves() {
    return new Set([...this.#lit.values()].flat());
  }

  show(moves, chosen, asked, route = chosen?.path ?? []) {
    this.clear();
    const named = (kind) => new Map([...this.svg.querySelectorAll(`[data-${kind}]`)].map((node) => [node.dataset[kind], node]));
    const [cells, knights] = [named("cell"), named("knight")];
    const nodeOf = (move) => (move.cell ? cells.get(String(move.cell)) : knights.get(move.knight));
    for (const move of moves) {
      const node = nodeOf(move);
      if (node) this.#lit.set(node, [...(this.#lit.get(node) ?? []), move]);
    }
    const marks = [...this.#lit].map(([node, here]) => {
      const best = here.reduce((a, b) => (hope(b) > hope(a) ? b : a));
      node.dataset.lit = risk(best);
      return this.#mark(node, best);
    });
    const place = chosen && nodeOf(chosen);
    const actor = knights.get(asked ?? (chosen?.cell && chosen.knight));
    const ring = (node, kind) => {
      const { x, y, reach } = this.#spot(node);
      return el("circle", { class: kind, cx: x, cy: y, r: Math.min(reach + 3, 22) });
    };
    const path = route.map((cell) => this.board.game.centre(cell, this.board.match));
    this.#layer.replaceChildren(
      el(
        "g",
        {},
        marks,
        path.length > 1 && el("polyline", { class: "route", points: path.join(" ") }),
        actor?.querySelector(".body") && ring(actor, "actor"),
        place && ring(place, "chosen"),
      ),
    );
    this.svg.append(this.#layer);
    this.lens.follow();
  }

  tapped({ clientX: x, clientY: y }) {
    const under = document.elementsFromPoint(x, y);
    const knight = under.map((node) => node.closest("[data-knight]")).find((node) => this.#lit.has(node));
    const cell = under.find((node) => node.matches("[data-cell]"));
    const here = [knight, cell].flatMap((node) => this.#lit.get(node) ?? []);
    if (here.length) return here;
    const away = (node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);
    };
    const near = [...this.#lit.keys()].filter((node) => away(node) < FINGER).sort((a, b) => away(a) - away(b));
    return this.#lit.get(near[0]) ?? [];
  }

  #mark(node, move) {
    const isKnight = "knight" in node.dataset;
    if (!isKnight && !(move.odds.length && node.getBBox().width >= ROOMY)) return null;
    const { x, y, reach } = this.#spot(node);
    const halo = isKnight && el("circle", { class: `halo ${risk(move)}`, cx: x, cy: y, r: reach + 2 });
    const below = isKnight ? reach + 8 : 0;
    return [halo, move.odds.length > 0 && el("text", { class: "hope", x, y: y + below }, `${Math.floor(hope(move) * 100 + 1e-9)}%`)];
  }

  // In the board's own units.
  #spot(node) {
    const matrix = this.svg.getScreenCTM().inverse();
    const { left, top, width, height } = (node.querySelector(".body") ?? node).getBoundingClientRect();
    const middle = new DOMPoint(left + width / 2, top + height / 2).matrixTransform(matrix);
    return { x: middle.x, y: middle.y, reach: (Math.min(width, height) / 2) * matrix.a };
  }
}
