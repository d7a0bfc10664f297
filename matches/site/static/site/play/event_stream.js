// Shows events one after another as they arrive, each with its commentary.
import { Board } from "../replay/board.js";
import { html, withDice } from "./html.js";

// In milliseconds. A long run of events is hurried, so that it is over within the longest.
const HOLD = { told: 900, untold: 350, longest: 7000 };
// Of more than this, as when the bot finishes a match, only the last are acted out.
const MOST_ACTED = 50;
const LINES_BY_THE_BOARD = 3;

export class EventStream {
  #lines = [];
  #remarks = new Set();
  #timer = null;

  static async open(root, match, lens, caughtUp) {
    const { options, lineups, names } = match.setup;
    const teams = lineups.map(({ name }, side) => ({ name, arms: match.seats.find((seat) => seat.side === side).arms }));
    const stage = root.querySelector(".stage");
    stage.hidden = false;
    const board = await Board.open(stage, { game: match.game, options, lineups, names, teams });
    return new EventStream(root, board, lens, caughtUp);
  }

  constructor(root, board, lens, caughtUp) {
    Object.assign(this, { board, lens, caughtUp, log: root.querySelector(".lines"), latest: root.querySelector(".latest") });
    this.log.replaceChildren();
    this.latest.replaceChildren();
    board.show(0);
  }

  get behind() {
    return this.#timer !== null;
  }

  add({ events, lines, remarks }) {
    this.board.append(events);
    const fresh = remarks.filter(({ id }) => !this.#remarks.has(id));
    for (const { id } of fresh) this.#remarks.add(id);
    this.#lines.push(...lines, ...fresh.map((remark) => ({ ...remark, style: "remark" })));
    this.#lines.sort((a, b) => a.moment - b.moment);
    if (!this.behind) this.#tell();
    if (!events.length) return;
    const untold = Math.min(MOST_ACTED, this.board.events.length - this.board.moment);
    this.hurry = Math.min(1, HOLD.longest / (HOLD.told * untold));
    if (!this.behind) this.#advance();
  }

  skip() {
    this.stop();
    this.board.show(this.board.events.length);
    this.lens.follow();
    this.#tell();
    this.caughtUp();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  #advance() {
    if (this.board.moment === this.board.events.length) return this.skip();
    this.board.show(Math.max(this.board.moment + 1, this.board.events.length - MOST_ACTED), 1 / this.hurry);
    this.lens.follow();
    const hold = this.#tell() ? HOLD.told : HOLD.untold;
    this.#timer = setTimeout(() => this.#advance(), hold * this.hurry);
  }

  #tell() {
    const untold = this.#lines.findIndex(({ moment }) => moment > this.board.moment);
    const due = this.#lines.splice(0, untold < 0 ? this.#lines.length : untold);
    if (!due.length) return false;
    const following = this.log.scrollHeight - this.log.scrollTop < this.log.clientHeight + 40;
    this.log.append(...due.map(line));
    if (following) this.log.scrollTop = this.log.scrollHeight;
    // The board shows a verse in full.
    this.latest.append(...due.filter(({ style }) => style !== "verse").slice(-LINES_BY_THE_BOARD).map(line));
    while (this.latest.children.length > LINES_BY_THE_BOARD) this.latest.firstChild.remove();
    return true;
  }
}

const line = ({ text, style }) => html("p", { className: `line ${style}` }, style === "verse" ? text : withDice(text));
