// The page's line to the server. One request goes at a time, so each says truly which events it has.
const POLL = { waiting: 1000, ownTurn: 3000, hidden: 10000 };
const PATIENCE = 20000;
const CLOSED = ["finished", "called_off"];

export class Line {
  match = null;
  #queue = Promise.resolve();
  #timer = null;

  // `heard(match, afresh)` is given each reply, and `trouble(words)` each refusal, or "" once all is well.
  constructor({ url, csrf }, heard, trouble) {
    Object.assign(this, { url, csrf, heard, trouble });
    document.addEventListener("visibilitychange", () => document.hidden || this.poll());
  }

  poll() {
    return this.#inTurn(() => this.#exchange(""));
  }

  // Resolves to whether the server took it.
  send(action, body = {}) {
    return this.#inTurn(() => this.#exchange(`${action}/`, body));
  }

  moves(prompt, narrow) {
    return this.#inTurn(() => this.#fetch(`moves/?${new URLSearchParams({ prompt, narrow: JSON.stringify(narrow) })}`));
  }

  #inTurn(request) {
    const done = this.#queue.then(request);
    this.#queue = done.catch(reportError).then(() => this.#pollLater());
    return done;
  }

  #pollLater() {
    clearTimeout(this.#timer);
    if (CLOSED.includes(this.match?.state)) return;
    const pace = document.hidden ? "hidden" : this.match?.prompts.length ? "ownTurn" : "waiting";
    this.#timer = setTimeout(() => this.poll(), POLL[pace]);
  }

  async #exchange(path, body) {
    const known = this.match;
    let afresh = !known?.moments;
    let match = await this.#fetch(afresh ? path : `${path}?after=${known.moments}`, body);
    const taken = Boolean(match);
    // A refusal usually means that the match has moved on, and after a take-back our events are wrong.
    if (match ? !afresh && match.epoch !== known.epoch : body) [afresh, match] = [true, await this.#fetch("")];
    if (match) {
      this.match = match;
      await this.heard(match, afresh);
    }
    return taken;
  }

  async #fetch(path, body) {
    const writing = body && { method: "POST", body: JSON.stringify(body) };
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.csrf };
    try {
      const reply = await fetch(this.url + path, { ...writing, headers, cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
      const data = await reply.json();
      if (!reply.ok) this.trouble(data.detail);
      else if (body || this.cutOff) this.trouble("");
      this.cutOff = !reply.ok && !body;
      return reply.ok ? data : null;
    } catch {
      this.cutOff = true;
      this.trouble("The server cannot be reached. Nothing is lost, and this page keeps trying.");
      return null;
    }
  }
}
