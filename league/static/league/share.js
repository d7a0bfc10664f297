// Copying a link or a token, or handing it to a phone's share sheet.
for (const box of document.querySelectorAll("[data-share]")) {
  const link = box.querySelector("textarea");
  const status = box.querySelector("[role=status]");
  const send = box.querySelector("[data-send]");

  link.addEventListener("focus", () => link.select());

  box.querySelector("[data-copy]").addEventListener("click", async () => {
    link.select();
    link.setSelectionRange(0, link.value.length);
    let copied = true;
    try {
      await navigator.clipboard.writeText(link.value);
    } catch {
      // A site on the club's wifi is plain HTTP, where there is no navigator.clipboard.
      copied = document.execCommand("copy");
    }
    status.textContent = copied ? "Copied." : "It is selected: copy it from the menu.";
  });

  if (send) {
    send.hidden = !navigator.share;
    // Closing the share sheet rejects the promise.
    send.addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));
  }
}
