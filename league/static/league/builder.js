// Sends each tap without leaving the page. The server holds all the rules, and answers with the build as it now is.
const form = document.querySelector("form.builder");
const body = document.getElementById("build");
// Taps go one at a time, each with the build that the one before gave back.
let queue = Promise.resolve();
let waiting = 0;

const typedNames = () => [...body.querySelectorAll("input[name^=name], input[name=note]")];

// The history entry keeps the build, so a reload or the back button loses nothing.
function remember() {
  const fields = [form.elements.build, ...typedNames()];
  history.replaceState(Object.fromEntries(fields.map((field) => [field.name, field.value])), "");
}

async function send(tap, restored = {}) {
  const data = new FormData(form);
  for (const [name, value] of Object.entries({ ...restored, tap })) data.set(name, value);
  let html;
  try {
    const options = { method: "POST", body: data, headers: { "X-Requested-With": "builder" }, redirect: "manual" };
    const response = await fetch(location.href, { ...options, signal: AbortSignal.timeout(15000) });
    if (response.ok) html = await response.text();
    else refuse("The server did not take that tap. Reload the page to see why. What you have built is kept.");
  } catch {
    refuse("There is no connection, so that tap was not counted. Nothing else is lost. Try it again.");
  }
  if (html) show(html, data, tap);
}

function refuse(words) {
  document.getElementById("refusal").textContent = words;
  for (const button of body.querySelectorAll(".waiting")) button.classList.remove("waiting");
}

function show(html, sent, tap) {
  const button = () => [...body.querySelectorAll("button[name=tap]")].find((each) => each.value === tap);
  const typedSince = typedNames().filter((field) => field.value !== sent.get(field.name));
  const opened = [...body.querySelectorAll("details[open]")].map((each) => each.id);
  const { name: focused, selectionStart: caret } = document.activeElement;
  const top = button()?.getBoundingClientRect().top;
  body.innerHTML = html;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (tap) for (const { name, value } of typedSince) if (form.elements[name]) form.elements[name].value = value;
  remember();

  const field = focused && focused !== "tap" && body.querySelector(`input[name="${focused}"]`);
  if (field) {
    field.focus({ preventScroll: true });
    if (field.type === "text") field.setSelectionRange(caret, caret);
  } else if (/^(hire|warrior|open)/.test(tap) && body.querySelector(".warrior.open")) {
    body.querySelector(".warrior.open").scrollIntoView({ block: "start" });
  } else if (tap.startsWith("warband")) {
    scroller().scrollTo(0, 0);
  } else if (button()) {
    // The button stays under the finger, though what is above it has grown.
    button().focus({ preventScroll: true });
    scroller().scrollBy(0, button().getBoundingClientRect().top - top);
  }
}

function scroller() {
  let node = form;
  while (node && !(node.scrollHeight > node.clientHeight && /auto|scroll/.test(getComputedStyle(node).overflowY))) {
    node = node.parentElement;
  }
  return node ?? window;
}

function enqueue(work) {
  waiting += 1;
  form.ariaBusy = "true";
  queue = queue.then(work).finally(() => {
    waiting -= 1;
    form.ariaBusy = String(waiting > 0);
  });
}

form.addEventListener("submit", (event) => {
  const { name, value } = event.submitter;
  if (name === "save" && !waiting && navigator.onLine) return;
  event.preventDefault();
  if (name === "tap") {
    event.submitter.classList.add("waiting");
    enqueue(() => send(value));
  } else if (waiting) {
    queue.then(() => body.querySelector(`button[name=save][value=${value}]`).click());
  } else {
    refuse("There is no connection, so nothing was saved. Nothing is lost. Try it again.");
  }
});

form.addEventListener("input", remember);
form.addEventListener("keydown", (event) => {
  const typed = event.key === "Enter" && event.target.matches("input") && event.target.closest(".typed");
  if (typed) {
    event.preventDefault();
    typed.querySelector("button").click();
  }
});

if (history.state?.build) enqueue(() => send("", history.state));
