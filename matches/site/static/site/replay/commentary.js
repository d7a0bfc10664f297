// The lines beside a board. Each has the moment that it tells in `data-moment`, and they are in order.
export class Commentary {
  #current = [];

  constructor(panel) {
    this.panel = panel;
    this.lines = [];
  }

  append(lines) {
    for (const line of lines) {
      // The id lets a link find its line without JavaScript. Here it would scroll the board away.
      line.removeAttribute("id");
      this.lines.push({ line, moment: Number(line.dataset.moment) });
      this.panel.append(line);
    }
  }

  at(moment) {
    return this.lines.filter((each) => each.moment === moment).map((each) => each.line);
  }

  // Marks the latest lines told by this moment, and brings them into the panel's view.
  follow(moment) {
    for (const line of this.#current) line.removeAttribute("aria-current");
    this.#current = this.at(this.lines.findLast((each) => each.moment <= moment)?.moment);
    for (const line of this.#current) line.setAttribute("aria-current", "step");
    const [first, last] = [this.#current[0], this.#current.at(-1)];
    if (!first) return this.panel.scrollTo(0, 0);
    const spare = this.panel.clientHeight - (last.offsetTop + last.offsetHeight - first.offsetTop);
    this.panel.scrollTo(0, first.offsetTop - Math.max(0, spare * 0.7));
  }
}
