// Feeds a board one event at a time for test_replays.py, as a match in progress does, and says what it saw.
async (json) => {
  const { match, events, url } = JSON.parse(json);
  const { Board } = await import(new URL("../replay/board.js", new URL(url, location)));
  const stage = document.querySelector(".stage");
  stage.dataset.board = url;
  const board = await Board.open(stage, match);
  const [faults, drawn, pictures] = [[], new Map(), new Map()];
  const all = (selector) => [...board.svg.querySelectorAll(selector)];
  for (let moment = 0; moment <= events.length; moment++) {
    const event = events[moment - 1];
    if (event) board.append([event]);
    // Every kind of event twice is enough, and far quicker than a long battle in full.
    drawn.set(event?.kind, (drawn.get(event?.kind) ?? 0) + 1);
    if (drawn.get(event?.kind) > 2 && moment < events.length) continue;
    board.show(moment);
    pictures.set(moment, board.svg.innerHTML);
    if (/NaN|undefined|Infinity|null|\[object/.test(board.svg.innerHTML + board.caption)) faults.push(moment);
  }
  const seen = {
    scores: board.game.scores(board.state),
    knights: [...new Set(all("[data-knight]").map((node) => node.dataset.knight))].sort(),
    texts: all("text").map((node) => node.textContent),
    tags: all("*").map((node) => node.localName),
  };
  for (const moment of [0, [...pictures.keys()][pictures.size >> 1], events.length]) {
    board.show(moment);
    if (board.svg.innerHTML !== pictures.get(moment)) faults.push(`${moment} differs on going back to it`);
  }
  return { faults, ...seen };
}
