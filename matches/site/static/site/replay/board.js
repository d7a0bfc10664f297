// Holds a match's events, and shows its board at any moment. Moment N is the state after N events.
// It knows nothing of playback, and events may go on arriving.
//
// A game's module exports `begin`, `apply`, `scores`, `describe` and `draw`. It may add `centre` (of a cell),
// `isHighlight` and `holdFor` (of an event), and `focus` (the point that a close view follows).
import { moving } from "./svg.js";

const CLOSE_UP = 2;
const EVENTS_BETWEEN_SNAPSHOTS = 50;
const SIDES_IN_SCORE_LINE = 4;
const TINTS = 8;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

function html(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export class Board {
  events = [];
  moment = 0;
  state;
  close = false;
  #snapshots;
  #corner = null;

  // `stage` is the element of site/board.html, which names the game's module.
  static async open(stage, match) {
    return new Board(stage, await import(stage.dataset.board), match);
  }

  constructor(stage, game, match) {
    Object.assign(this, { stage, game, match, svg: stage.querySelector("svg"), state: game.begin(match) });
    this.#snapshots = [structuredClone(this.state)];
  }

  append(events) {
    for (const event of events) this.events.push(event);
  }

  get caption() {
    return this.game.describe(this.state, this.match);
  }

  // `speed` is the rate of the board's animations. At 0 it is drawn at rest.
  show(moment, speed = 0) {
    this.#seek(Math.max(0, Math.min(moment, this.events.length)));
    const event = this.events[this.moment - 1] ?? null;
    this.game.draw(this.svg, this.state, event, this.match);
    this.#frame(this.close && this.game.focus(this.state, event, this.match));
    for (const animation of this.svg.getAnimations({ subtree: true })) {
      if (speed && !lessMotion.matches) animation.playbackRate = speed;
      else animation.cancel();
    }
    this.stage.dataset.moment = this.moment;
    this.stage.querySelector(".caption").textContent = this.caption;
    this.svg.setAttribute("aria-label", `The board: ${this.caption}`);
    this.#showScores();
  }

  // Narrows the view to the part about a point, and pans there from the last such view.
  #frame(point) {
    const from = this.#corner;
    this.#corner = null;
    if (!point) return;
    const { width, height } = this.svg.viewBox.baseVal;
    const [wide, tall] = [width / CLOSE_UP, height / CLOSE_UP];
    // An element that is wider than its view shows more than the view.
    const seen = Math.min(width, Math.max(wide, (tall * this.svg.clientWidth) / this.svg.clientHeight || 0));
    const middle = (at, span, whole) => Math.min(Math.max(at, span / 2), whole - span / 2);
    const [x, y] = (this.#corner = [middle(point[0], seen, width) - wide / 2, middle(point[1], tall, height) - tall / 2]);
    this.svg.setAttribute("viewBox", `${x} ${y} ${wide} ${tall}`);
    if (!from || (from[0] === x && from[1] === y)) return;
    const pan = [{ transform: `translate(${x - from[0]}px, ${y - from[1]}px)` }, { transform: "none" }];
    for (const layer of this.svg.children) moving(layer, pan, 420);
  }

  #seek(moment) {
    const nearest = Math.min(Math.floor(moment / EVENTS_BETWEEN_SNAPSHOTS), this.#snapshots.length - 1);
    if (moment < this.moment || nearest * EVENTS_BETWEEN_SNAPSHOTS > this.moment) {
      this.state = structuredClone(this.#snapshots[nearest]);
      this.moment = nearest * EVENTS_BETWEEN_SNAPSHOTS;
    }
    while (this.moment < moment) {
      this.state = this.game.apply(this.state, this.events[this.moment++], this.match);
      if (this.moment === this.#snapshots.length * EVENTS_BETWEEN_SNAPSHOTS) {
        this.#snapshots.push(structuredClone(this.state));
      }
    }
  }

  // Every side in its own order, or the leaders of a crowd.
  #showScores() {
    const sides = this.game.scores(this.state).map((score, side) => ({ score, side, ...this.match.teams[side] }));
    if (sides.length > SIDES_IN_SCORE_LINE) sides.sort((a, b) => b.score - a.score);
    const line = this.stage.querySelector(".score-line");
    const shown = sides.slice(0, SIDES_IN_SCORE_LINE);
    const key = shown.map(({ side, score }) => `${side}:${score}`).join();
    if (line.dataset.shown === key) return;
    line.dataset.shown = key;
    line.setAttribute("aria-label", shown.length < sides.length ? "The leaders at this moment" : "The score at this moment");
    line.replaceChildren(
      ...shown.map(({ side, score, name, arms }) =>
        html("li", { className: `tint-${side % TINTS}` }, html("img", { src: arms, alt: "" }), html("span", { title: name }, name), html("b", {}, score)),
      ),
    );
  }
}
