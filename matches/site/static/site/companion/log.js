// The battle's taps: those that the server has, and those that wait on this phone until it does.
// The server notes an id once, so a tap is simply sent until a reply has it.
const SECONDS_BETWEEN_CHECKS = 3;
const SECONDS_TO_ANSWER = 10;
const MOST_AT_ONCE = 200;

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
// Not randomUUID, which a page without HTTPS does not have.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
const inOrder = (taps) => taps.sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));

export class Log {
  known = new Map();
  waiting = new Map();
  // Each is a tap that the server would not have, with its reason.
  refused = [];
  // Why the server cannot be reached, if it cannot: "signal", or its own words.
  trouble = "";
  stored = true;

  constructor(battle, onChange) {
    Object.assign(this, { battle, onChange, status: battle.status, stamp: battle.stamp });
    // Each waiting tap has a key of its own, so that two tabs cannot write over each other's.
    [this.knownKey, this.waitingKey] = [`tiltyard-battle:${battle.id}`, `tiltyard-tap:${battle.id}:`];
    this.#learn(battle.taps);
  }

  get taps() {
    return inOrder([...this.known.values(), ...this.waiting.values()]);
  }

  // It comes after every tap that this phone has seen, whatever the phone's clock says.
  add(says) {
    const tap = { id: newId(), at: Math.max(Date.now(), (this.taps.at(-1)?.at ?? 0) + 1), ...says };
    this.waiting.set(tap.id, tap);
    this.#store((storage) => storage.setItem(this.waitingKey + tap.id, JSON.stringify(tap)));
    this.onChange();
    return this.sync();
  }

  watch() {
    const check = () => document.hidden || this.checking || this.sync();
    setInterval(check, SECONDS_BETWEEN_CHECKS * 1000);
    addEventListener("online", () => this.sync());
    document.addEventListener("visibilitychange", check);
    this.sync();
  }

  // One request at a time, until nothing waits or the server cannot be reached.
  sync() {
    return (this.checking ??= this.#sendAll().finally(() => {
      this.checking = null;
      this.onChange();
    }));
  }

  async abandon() {
    const reply = await this.#ask("abandon/", {});
    await this.sync();
    return reply.ok ? "" : (reply.body.detail ?? "That needs a signal.");
  }

  async #sendAll() {
    let most = MOST_AT_ONCE;
    do {
      this.#learn([]);
      const taps = inOrder([...this.waiting.values()]).slice(0, most);
      const { ok, status, body } = await (taps.length ? this.#ask("taps/", { taps }) : this.#ask(""));
      this.trouble = "";
      if (ok) {
        Object.assign(this, { status: body.status, stamp: body.stamp });
        this.#learn(body.taps);
      } else if (status === 400 && taps.length > 1) {
        // One at a time, so that the tap which is refused holds up no other.
        most = 1;
      } else if (status === 400 && taps.length && body.errors) {
        this.refused.push({ tap: taps[0], why: body.detail });
        this.#forget(taps[0].id);
      } else {
        const gone = "This battle is not on the server, or you are signed out.";
        this.trouble = { 401: "You are signed out. Reload the page to sign in.", 404: gone }[status] ?? body.detail ?? "signal";
      }
    } while (this.waiting.size && !this.trouble);
  }

  async #ask(route, sent) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
    const request = sent ? { method: "POST", headers, body: JSON.stringify(sent) } : {};
    try {
      const reply = await fetch(this.battle.url + route, { ...request, signal: AbortSignal.timeout(SECONDS_TO_ANSWER * 1000) });
      return { ok: reply.ok, status: reply.status, body: await reply.json() };
    } catch {
      return { body: {} };
    }
  }

  // Takes in what the server says, and whatever another tab or an earlier visit has stored.
  #learn(taps) {
    for (const tap of taps) this.known.set(tap.id, tap);
    this.#store((storage) => {
      const before = JSON.parse(storage.getItem(this.knownKey) ?? "[]");
      for (const tap of before) if (!this.known.has(tap.id)) this.known.set(tap.id, tap);
      for (const key of Object.keys(storage).filter((each) => each.startsWith(this.waitingKey))) {
        const tap = JSON.parse(storage.getItem(key));
        this.waiting.set(tap.id, tap);
      }
      if (this.status !== "under_way") storage.removeItem(this.knownKey);
      else if (before.length < this.known.size) storage.setItem(this.knownKey, JSON.stringify([...this.known.values()]));
    });
    for (const id of this.waiting.keys()) if (this.known.has(id)) this.#forget(id);
  }

  #forget(id) {
    this.waiting.delete(id);
    this.#store((storage) => storage.removeItem(this.waitingKey + id));
  }

  // A browser may refuse its storage. The taps then last as long as the page does.
  #store(use) {
    try {
      use(localStorage);
    } catch {
      this.stored = false;
    }
  }
}
