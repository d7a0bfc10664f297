// Buttons, and the sheet that asks a question.
import { button, html, shown } from "../play/html.js";

export const row = (...children) => html("div", { className: "row" }, children);

export const toggle = (words, on, onclick) => html("button", { type: "button", "aria-pressed": on, onclick }, words);

export function stepper(name, value, most, set) {
  const step = (sign, words, to) =>
    html("button", { type: "button", "aria-label": `${name}: one ${words}`, disabled: to < 0 || (to > value && to > most), onclick: () => set(to) }, sign);
  return html("div", { className: "stepper" }, html("span", {}, name), step("−", "less", value - 1), html("b", {}, value), step("+", "more", value + 1));
}

const sheet = () => document.querySelector("dialog");

export function ask(question, ...parts) {
  sheet().replaceChildren(...shown(html("h2", { id: "question" }, question), parts, row(button("Cancel", () => sheet().close(), "quiet"))));
  if (!sheet().open) sheet().showModal();
}

// A button of the sheet, which shuts it.
export const answer = (words, act, className) =>
  button(words, () => {
    sheet().close();
    act();
  }, className);

export const faces = (first, last, act) =>
  row(Array.from({ length: last - first + 1 }, (_, at) => answer(`${first + at}`, () => act(first + at))));
