// The controls of a finished match's replay. The moment shown is kept in the address, as #e=N.
import { Board } from "./board.js";
import { Commentary } from "./commentary.js";

// How long a moment is held at normal speed, in milliseconds.
const HOLD = { untold: 450, told: 750, eachLetter: 14, highlight: 700 };
// Browsers refuse to change the address many times a second.
const ADDRESS_EVERY = 400;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end", " ": "play" };
const SHIFT_KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

class Player {
  #timer = null;
  #addressTimer = null;
  #frame = null;

  constructor(root, board, commentary) {
    Object.assign(this, { root, board, commentary, last: board.events.length });
    for (const part of ["scrub", "speed", "link", "spoken", "notice", "count"]) this[part] = root.querySelector(`.${part}`);
    this.scrub.max = this.last;
    const told = commentary.lines.filter(({ line }) => line.matches(".highlight")).map(({ moment }) => moment);
    const drawn = board.events.flatMap((event, index) => (board.game.isHighlight?.(event) ? index + 1 : []));
    this.highlights = [...new Set([...told, ...drawn])].sort((a, b) => a - b);
  }

  actions = {
    play: () => (this.#timer ? this.pause() : this.play()),
    back: () => this.go(this.board.moment - 1),
    forward: () => this.go(this.board.moment + 1, true),
    previous: () => this.go(this.highlights.findLast((each) => each < this.board.moment) ?? 0, true),
    next: () => this.go(this.highlights.find((each) => each > this.board.moment) ?? this.last, true),
    start: () => this.go(0),
    end: () => this.go(this.last),
    close: () => this.comeClose(!this.board.close),
  };

  comeClose(close) {
    const button = this.root.querySelector("[data-do=close]");
    Object.assign(button, { hidden: false, ariaPressed: String(close) });
    this.board.close = close;
    this.board.show(this.board.moment);
  }

  go(moment, animated = false) {
    this.pause();
    this.show(moment, animated && moment !== this.board.moment);
    this.#speak();
  }

  play() {
    if (this.board.moment === this.last) this.show(0);
    this.#label("Pause");
    this.#advance();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#label("Play");
  }

  show(wanted, animated = false) {
    this.board.show(wanted, animated ? Number(this.speed.value) : 0);
    const { moment, caption } = this.board;
    this.commentary.follow(moment);
    this.scrub.value = moment;
    this.scrub.setAttribute("aria-valuetext", `${moment} of ${this.last}: ${caption}`);
    this.count.textContent = `${moment} / ${this.last}`;
    this.link.hash = `e=${moment}`;
    this.notice.textContent = "";
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const button of this.root.querySelectorAll("[data-towards]")) {
      button.setAttribute("aria-disabled", moment === (button.dataset.towards === "end" ? this.last : 0));
    }
    this.#addressTimer ??= setTimeout(() => this.#writeAddress(), ADDRESS_EVERY);
  }

  // Whether the address names a moment, which is then shown.
  followAddress(address = location) {
    const named = address.hash.match(/^#e=(\d+)$/);
    if (!named) return false;
    this.go(Number(named[1]));
    this.root.scrollIntoView();
    return true;
  }

  listen() {
    this.root.addEventListener("click", ({ target }) => this.actions[target.closest("[data-do]")?.dataset.do]?.());
    document.addEventListener("click", (event) => this.#clickLine(event));
    document.addEventListener("keydown", (event) => this.#press(event));
    this.link.addEventListener("click", (event) => this.#copyLink(event));
    // By now a delayed write may have put the last moment back in `location`.
    addEventListener("hashchange", ({ newURL }) => this.followAddress(new URL(newURL)));
    // A drag sends more positions than there are frames to draw them in.
    this.scrub.addEventListener("input", () => {
      const wanted = Number(this.scrub.value);
      this.pause();
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.show(wanted));
    });
  }

  #advance() {
    this.show(this.board.moment + 1, true);
    const highlight = this.highlights.includes(this.board.moment);
    if (highlight || this.board.moment === this.last) this.#speak();
    if (this.board.moment === this.last) return this.pause();
    const letters = this.#words().length;
    const reading = (letters ? HOLD.told + letters * HOLD.eachLetter : HOLD.untold) + (highlight ? HOLD.highlight : 0);
    const hold = Math.max(reading, this.board.game.holdFor?.(this.board.events[this.board.moment - 1]) ?? 0);
    this.#timer = setTimeout(() => this.#advance(), hold / Number(this.speed.value));
  }

  #words() {
    return this.commentary.at(this.board.moment).map((line) => line.textContent).join(" ");
  }

  #speak() {
    this.spoken.textContent = this.#words() || this.board.caption;
  }

  #label(word) {
    const button = this.root.querySelector("[data-do=play]");
    button.title = button.ariaLabel = word;
    button.classList.toggle("playing", word === "Pause");
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = null;
    if (this.board.moment || location.hash.startsWith("#e=")) history.replaceState(null, "", this.link.href);
  }

  #clickLine({ target }) {
    const line = target.closest(".lines [data-moment]");
    if (!line || !getSelection().isCollapsed) return;
    const { scrollTop } = this.commentary.panel;
    const beside = this.root.contains(line);
    this.go(Number(line.dataset.moment), true);
    // The line stays under the pointer that chose it.
    if (beside) this.commentary.panel.scrollTop = scrollTop;
    else this.root.scrollIntoView();
  }

  #press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target === this.speed) return;
    // Elsewhere on the page, Space, Home and End still scroll it.
    if (!this.root.contains(target) && !(target === document.body && key.startsWith("Arrow"))) return;
    const action = (event.shiftKey ? SHIFT_KEYS : KEYS)[key];
    if (!action || (key === " " && target.matches("button, summary"))) return;
    event.preventDefault();
    this.actions[action]();
  }

  async #copyLink(event) {
    event.preventDefault();
    this.pause();
    this.#writeAddress();
    try {
      await navigator.clipboard.writeText(this.link.href);
      this.notice.textContent = "Link copied.";
    } catch {
      // A site on plain HTTP, as on a club's own network, has no clipboard.
      this.notice.textContent = "Copy the link from the address bar.";
    }
  }
}

const root = document.querySelector("#replay");
const { match, events } = JSON.parse(document.querySelector("#replay-data").textContent);
const board = await Board.open(root.querySelector(".stage"), match);
board.append(events);
// The text report is given up only once the board has shown that it can follow this record to its end.
board.show(events.length);
const commentary = new Commentary(root.querySelector(".lines"));
const report = document.querySelector("#text-report");
commentary.append(report.querySelectorAll("[data-moment]"));
report.remove();
root.hidden = false;
const player = new Player(root, board, commentary);
player.listen();
// A long pitch is too small to follow in a wide frame.
if (board.game.focus) player.comeClose(board.svg.clientWidth > board.svg.clientHeight * 0.8);
if (!player.followAddress()) player.show(0);
