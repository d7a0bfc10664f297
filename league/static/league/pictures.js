// Stops a form that cannot arrive, since what was typed would be lost with it, and says when one is on its way.
for (const input of document.querySelectorAll("input[data-most-mb]")) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "alert", hidden: true });
  input.after(notice);
  const say = (words) => {
    Object.assign(notice, { textContent: words, hidden: !words });
    if (words) notice.scrollIntoView({ block: "nearest" });
  };

  input.addEventListener("change", () => {
    const megabytes = Math.ceil([...input.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20);
    if (megabytes <= Number(input.dataset.mostMb)) return say("");
    const remedy = input.files.length > 1 ? "Add fewer at a time." : "Choose a smaller copy.";
    say(`That is ${megabytes} MB, and the limit is ${input.dataset.mostMb} MB. ${remedy}`);
    input.value = "";
  });
  input.form.addEventListener("submit", (event) => {
    // A server on this very computer needs no network.
    const cutOff = !navigator.onLine && !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    if (cutOff) event.preventDefault();
    say(cutOff ? "You have no signal, so nothing was sent. Save again when you have one." : input.files.length ? "Sending. Keep this page open." : "");
  });
  addEventListener("pageshow", () => say(""));
}
