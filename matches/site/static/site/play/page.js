// A live match, for those who play it and those who watch.
import { Choosing } from "./choosing.js";
import { button, html, shown } from "./html.js";
import { Lens } from "./lens.js";
import { Lights } from "./lights.js";
import { Line } from "./line.js";
import { CONTROLS, idlePanel, sayReady, teamOf } from "./panels.js";
import { Rolling } from "./rolling.js";
import { Speaking } from "./speaking.js";
import { EventStream } from "./event_stream.js";

// In a game of one sitting, "I am here" lapses after 30 seconds.
const SAY_HERE_EVERY = 10000;
// New buttons take no tap for so long, since it was meant for those that were there before.
const DOUBLE_TAP = 500;
const TITLE = document.title;

class Page {
  asking = null;
  #drawn = new Map();
  #sending = false;
  #settling = null;
  #uncovered = null;

  constructor(root) {
    this.root = root;
    for (const part of ["panel", "moves", "trouble-line", "countdown", "pitch", "whose"]) this[part] = root.querySelector(`.${part}`);
    this.rules = document.querySelector(".how-to-play");
    this.line = new Line(root.dataset, (match, afresh) => this.#heard(match, afresh), (...said) => this.trouble(...said));
    root.addEventListener("click", (event) => this.busy && event.target.closest("button:not(.zoom *)") && event.stopPropagation(), { capture: true });
    this["trouble-line"].addEventListener("click", ({ target }) => target.matches("a") || this.trouble(""));
    this.pitch.addEventListener("click", (event) => this.asking?.tapped?.(event));
    this.lens = new Lens(root);
    setInterval(() => this.#tick(), 200);
    setInterval(() => this.#sayHere(), SAY_HERE_EVERY);
    this.line.poll();
  }

  get busy() {
    return this.#sending || this.#settling !== null;
  }

  trouble(words, offerSignIn = false) {
    const line = this["trouble-line"];
    this.#redraw(line, words, () => line.replaceChildren(...shown(words, offerSignIn && [" ", html("a", { href: this.root.dataset.signIn }, "Sign in again")])));
  }

  fill(...children) {
    const focused = this.root.contains(document.activeElement) && document.activeElement.matches("button");
    const words = document.activeElement.textContent;
    this.panel.replaceChildren(...shown(children));
    // The keyboard stays with the panel: on the button that it was on, or else on the chief one.
    const again = focused && [...this.panel.querySelectorAll(".keypad button")].find((each) => each.textContent === words);
    const next = this.panel.querySelector("[autofocus]") ?? (focused && (again || this.panel.querySelector(".go:enabled") || this.panel.querySelector("button")));
    if (next) next.focus({ preventScroll: !next.autofocus });
  }

  // Draws a control as the server last had it.
  restore(selector) {
    this.#drawn.delete(this.root.querySelector(selector));
    this.#draw();
  }

  list(children) {
    this.moves.replaceChildren(...shown(children));
    this.moves.hidden = !children;
  }

  send(action, body) {
    return this.#oneAtATime(() => this.line.send(action, body));
  }

  answer(prompt, answer) {
    return this.send("answer", { prompt: prompt.id, answer });
  }

  // They share the screen with the first prompt only. After that they open and shut as the reader likes.
  #putRulesAway() {
    if (!this.rules?.hasAttribute("data-at-first")) return;
    this.rules.removeAttribute("data-at-first");
    this.rules.open = false;
    this.lens.fit();
    if (this.match.prompts.length) this.root.scrollIntoView();
  }

  narrow(prompt, narrow) {
    return this.#oneAtATime(() => this.line.moves(prompt.id, narrow));
  }

  async #oneAtATime(request) {
    if (this.#sending) return null;
    this.panel.ariaBusy = this.#sending = true;
    try {
      return await request();
    } finally {
      this.#sending = false;
      this.panel.ariaBusy = this.busy;
    }
  }

  #settle() {
    clearTimeout(this.#settling);
    this.panel.ariaBusy = true;
    this.#settling = setTimeout(() => {
      this.#settling = null;
      this.panel.ariaBusy = this.busy;
    }, DOUBLE_TAP);
  }

  async #heard(match, afresh) {
    const starting = this.match?.state === "lobby";
    if (afresh && match.setup && (match.moments || !this.events)) {
      this.events?.stop();
      this.lights?.clear();
      this.events = await EventStream.open(this.root, match, this.lens, () => this.#caughtUp());
      this.lights = new Lights(this.events.board, this.lens);
      this.lens.fit();
    }
    const arriving = !this.match || starting;
    const movedOn = !arriving && match.state !== "lobby" && match.waiting[0]?.id !== this.match.waiting[0]?.id;
    Object.assign(this, { match, heardAt: performance.now() });
    if (match.events.length) this.lights.clear();
    this.events?.add(match);
    // What happened before the page was opened is not acted out, and nor is anything on a poet's time.
    const timed = match.prompts.some((prompt) => prompt.clock);
    if (this.events?.behind && ((afresh && !starting) || timed || document.hidden)) this.events.skip();
    this.#draw();
    if (movedOn || (starting && match.state !== "lobby")) this.#putRulesAway();
    if (arriving && this.events && match.prompts.length) (this.rules?.open ? this.rules : this.root).scrollIntoView();
  }

  #caughtUp() {
    this.#draw();
    // The board was drawn anew, and has lost its lights.
    if (!(this.asking instanceof Speaking)) this.asking?.draw();
  }

  #draw() {
    const { match } = this;
    const behind = this.events?.behind && !(match.at_table && match.prompts[0]?.chance);
    const prompt = behind ? null : match.prompts[0];
    const covered = prompt?.secret && match.you.scorekeeper && this.#uncovered !== prompt.id;
    const idle = [match.state, match.waiting, match.seats, match.awaited, match.judge, match.you, match.due_at];
    this.#redraw(this.panel, prompt ? [prompt.id, covered] : behind ? "behind" : idle, () => {
      const replacing = this.panel.hasChildNodes();
      this.asking = null;
      this.lights?.clear();
      this.list(null);
      this.whose.textContent = prompt && match.at_table && prompt.side !== null ? teamOf(match, prompt.side).name : "";
      this.whose.className = `whose tint-${prompt?.side % 8}`;
      if (behind) this.fill(button("Skip ahead", () => this.events.skip(), "go skip-ahead"));
      else if (covered) this.#cover(prompt);
      else if (prompt) this.#ask(prompt);
      else this.fill(idlePanel(this));
      if (replacing && this.panel.querySelector("button")) this.#settle();
    });
    for (const [selector, { about, draw }] of Object.entries(CONTROLS)) {
      const node = this.root.querySelector(selector);
      this.#redraw(node, about(match), () => {
        node.replaceChildren(...shown(draw(this)));
        node.hidden = !node.firstChild;
      });
    }
    Object.assign(this.root.dataset, { state: match.state, prompt: prompt?.id ?? "" });
    document.title = (match.prompts.length ? "Your turn · " : "") + TITLE;
  }

  #redraw(node, about, draw) {
    const key = JSON.stringify(about ?? null);
    if (this.#drawn.get(node) === key) return;
    this.#drawn.set(node, key);
    draw();
  }

  #ask(prompt) {
    this.asking = new (prompt.chance ? Rolling : prompt.detail.verse ? Speaking : Choosing)(this, prompt);
    this.asking.draw();
  }

  #cover(prompt) {
    const { name } = teamOf(this.match, prompt.side);
    const uncover = () => {
      this.#uncovered = prompt.id;
      this.#draw();
    };
    this.fill(
      html("p", { className: "question" }, `This is a secret of ${name}. Pass them the phone, or let them answer on their own.`),
      button("I play for them", uncover, "go"),
    );
  }

  #tick() {
    const allowed = this.match?.waiting.find((prompt) => prompt.clock)?.clock;
    const clock = allowed && this.match.clock;
    this.countdown.hidden = !clock;
    if (!clock) return;
    const elapsed = clock.elapsed + (performance.now() - this.heardAt) / 1000;
    const toBegin = allowed.begin_within !== null && !clock.begun && !this.asking?.begun;
    const left = Math.ceil((toBegin ? allowed.begin_within : allowed.seconds) - elapsed);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const running = left <= 0 ? "Time is up" : toBegin ? `Begin within ${left}` : time;
    this.countdown.textContent = elapsed < 0 ? `The clock starts in ${Math.ceil(-elapsed)}` : running;
    this.countdown.classList.toggle("short", left <= 10);
    this.asking?.tick?.(allowed.seconds - elapsed);
  }

  #sayHere() {
    const { match } = this;
    const lapses = match?.state === "lobby" && match.one_sitting && !match.at_table;
    if (lapses && match.you?.ready && !document.hidden) sayReady(this);
  }
}

new Page(document.querySelector("#live"));
