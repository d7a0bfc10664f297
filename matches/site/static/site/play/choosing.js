// A prompt with moves: pick one on the board or from the list, see its odds, and play it.
import { button, html, oddsList, percent, shown, withDice } from "./html.js";

const MOST_BY_THE_BOARD = 8;
const same = (a, b) => !a.narrow && !b.narrow && JSON.stringify(a.answer) === JSON.stringify(b.answer);

export class Choosing {
  // The questions that led here, by narrowing. The last is the one being answered.
  #steps;
  #offered = null;

  constructor(page, prompt) {
    Object.assign(this, { page, prompt, chosen: prompt.suggested });
    this.#steps = [prompt];
  }

  get #question() {
    return this.#steps.at(-1);
  }

  draw() {
    const { page, chosen, prompt } = this;
    const { text, moves, odds, detail } = this.#question;
    page.lights.show(moves, chosen, prompt.knight, chosen?.path ?? detail.path ?? []);
    this.marked = this.#listed();
    const onBoard = page.lights.moves;
    const offBoard = moves.filter((move) => !onBoard.has(move));
    const handy = this.#offered ?? (moves.length <= MOST_BY_THE_BOARD / 2 ? moves : offBoard.slice(0, MOST_BY_THE_BOARD));
    const isSuggested = chosen && prompt.suggested && same(chosen, prompt.suggested);
    const hint = offBoard.length < moves.length ? "Tap what is lit on the board." : "Pick one.";
    page.fill(
      html("p", { className: "question" }, withDice(text)),
      oddsList(odds),
      chosen
        ? html(
            "div",
            { className: "chosen-move" },
            html("div", {}, isSuggested && html("small", {}, "Suggested: "), html("strong", {}, withDice(chosen.label)), oddsList(chosen.odds)),
            button(prompt.judged ? "Rule" : "Play", () => page.answer(prompt, chosen.answer), "go"),
          )
        : html("p", { className: "detail" }, hint),
      handy.length > 0 && html("div", { className: "chips" }, handy.map((move) => this.#pick(move))),
      html(
        "div",
        { className: "asides" },
        this.#steps.length > 1 && button("Back", () => this.#back()),
        prompt.suggested && !isSuggested && button("Suggest a move", () => this.#suggest()),
      ),
    );
    page.list(moves.length > handy.length && this.#everyMove(moves));
  }

  tapped(event) {
    const moves = this.page.lights.tapped(event);
    if (moves.length === 1) return this.#choose(moves[0]);
    if (!moves.length) return;
    [this.#offered, this.chosen] = [moves, moves.find((move) => !move.narrow) ?? null];
    this.draw();
  }

  // Several moves may give one answer, and the suggested one is a copy.
  #listed() {
    const { moves } = this.#question;
    return this.chosen && (moves.includes(this.chosen) ? this.chosen : moves.find((move) => same(move, this.chosen)));
  }

  #pick(move) {
    const [hoped] = move.odds;
    const node = button(shown(withDice(move.label), move.narrow && " …", hoped && html("small", { title: hoped.outcome }, percent(hoped.chance))), () => this.#choose(move));
    if (!move.narrow) node.ariaPressed = move === this.marked;
    return node;
  }

  #everyMove(moves) {
    const groups = new Map();
    for (const move of moves) groups.set(move.group, [...(groups.get(move.group) ?? []), move]);
    return [
      html("summary", {}, `All ${moves.length} moves`),
      [...groups].map(([name, group]) => [name && html("h3", {}, name), html("div", { className: "chips" }, group.map((move) => this.#pick(move)))]),
    ];
  }

  async #choose(move) {
    if (!this.#offered?.includes(move) || move.narrow) this.#offered = null;
    if (move.narrow) {
      const next = await this.page.narrow(this.prompt, move.narrow);
      if (!next || this.page.asking !== this) return;
      this.#steps.push(next);
    }
    this.chosen = move.narrow ? null : move;
    this.draw();
  }

  #back() {
    this.#steps.pop();
    [this.#offered, this.chosen] = [null, this.#steps.length > 1 ? null : this.prompt.suggested];
    this.draw();
  }

  #suggest() {
    [this.#steps, this.#offered, this.chosen] = [[this.prompt], null, this.prompt.suggested];
    this.draw();
  }
}
