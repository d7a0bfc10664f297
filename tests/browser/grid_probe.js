// Runs a board for test_grid_boards.py, and says what it saw.
const svg = document.querySelector("svg");
let board, match, events;

/** The state and the latest event at each moment, in order. */
function* moments(wanted) {
  let state = board.begin(match);
  for (let moment = 0; moment <= events.length; moment += 1) {
    if (moment) state = board.apply(state, events[moment - 1], match);
    // As the player does, to go back.
    if (moment % 50 === 0) state = structuredClone(state);
    if (!wanted || wanted.includes(moment)) yield [state, events[moment - 1] ?? null];
  }
}

function drawAtRest(state, event) {
  board.draw(svg, state, event, match);
  for (const animation of svg.getAnimations({ subtree: true })) animation.cancel();
}

const all = (selector) => [...svg.querySelectorAll(selector)];
const mapped = (object, change) => Object.fromEntries(Object.keys(object).map((id) => [id, change(id)]));
const cellUnder = (x, y) => document.elementsFromPoint(x, y).find((node) => node.dataset.cell)?.dataset.cell ?? null;

const FACTS = {
  quidditch: ({ places, players, carrier, lying, stalled, fled }) => ({
    cells: mapped(places, (id) => places[id].cell),
    carrier,
    ball: lying,
    players: Object.fromEntries(
      Object.entries(players)
        .filter(([, each]) => !each.gone)
        .map(([id, each]) => [id, [each.position, each.hitPoints, each.hanging, each.pursuing]]),
    ),
    stalled: Object.keys(stalled).sort(),
    fallen: Object.keys(players).filter((id) => players[id].gone?.fallen).sort(),
    fled,
  }),
  hexball: ({ models, carrier, ball, clock, initiative }) => ({ cells: models, carrier, ball, clock, initiative }),
};

const PROBES = {
  firstState: () => board.begin(match),
  lines: () => Array.from(moments(), ([state]) => board.describe(state, match)),

  statesAt(wanted) {
    const facts = ([state]) => structuredClone({ ...FACTS[match.game](state), scores: board.scores(state) });
    const [[last]] = moments([events.length]);
    return { states: Array.from(moments(wanted), facts), scores: board.scores(last) };
  },

  knightsAt: (wanted) =>
    Array.from(moments(wanted), ([state, event]) => {
      drawAtRest(state, event);
      return all("[data-knight]").map((node) => {
        const { x, y, width, height } = node.querySelector(".body").getBoundingClientRect();
        const name = node.querySelector("title").textContent.split(": ")[0];
        return [node.dataset.knight, name, cellUnder(x + width / 2, y + height / 2)];
      });
    }),

  // A kind of event is `shown` if the picture with it differs from that of the same state without it.
  drawAll() {
    const [faults, shown] = [[], new Set()];
    const picture = (state, event) => {
      board.draw(svg, state, event, match);
      return svg.lastChild.innerHTML;
    };
    for (const [state, event] of moments()) {
      const before = JSON.stringify(state);
      const drawn = picture(state, event);
      if (/NaN|undefined|Infinity|null|\[object/.test(drawn + board.describe(state, match))) faults.push(event);
      if (JSON.stringify(state) !== before) faults.push({ "drawing changed the state": event });
      if (event && !shown.has(event.kind) && drawn !== picture(state, null)) shown.add(event.kind);
    }
    return { faults, shown: [...shown] };
  },

  tapCells() {
    drawAtRest(board.begin(match), null);
    const toScreen = svg.getScreenCTM();
    const cells = all("[data-cell]").map((node) => node.dataset.cell);
    const missed = cells.filter((name) => {
      const cell = name.split(",").map((part) => (/\d/.test(part) ? Number(part) : part));
      const { x, y } = new DOMPoint(...board.centre(cell, match)).matrixTransform(toScreen);
      return document.elementFromPoint(x, y)?.dataset.cell !== name;
    });
    return { cells: new Set(cells).size, missed };
  },

  overlaps() {
    for (const [state] of moments([events.length])) drawAtRest(state, null);
    const boxes = all(".in-play .piece :is(.body, .iron)").map((node) => node.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return { pieces: boxes.length, overlaps: boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).length };
  },

  words() {
    for (const [state, event] of moments([events.length])) drawAtRest(state, event);
    const texts = (selector) => all(selector).map((node) => node.textContent);
    return { titles: texts("title"), texts: texts("text"), tags: [...new Set(all("*").map((node) => node.tagName))] };
  },
};

export async function call(name, ...given) {
  [match, events] = given;
  board = await import(`/boards/${match.game}.js`);
  return JSON.stringify(PROBES[name](...given.slice(2)));
}
