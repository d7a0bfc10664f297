// The server cuts off a request that is far too large, and what was typed would go with it.
for (const input of document.querySelectorAll("input[data-most-mb]")) {
  const refusal = Object.assign(document.createElement("p"), { className: "errorlist", role: "alert", hidden: true });
  input.after(refusal);
  input.addEventListener("change", () => {
    const megabytes = Math.ceil([...input.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20);
    const remedy = input.files.length > 1 ? "Add fewer at a time." : "Choose a smaller copy.";
    refusal.textContent = `That is ${megabytes} MB, and the limit is ${input.dataset.mostMb} MB. ${remedy}`;
    refusal.hidden = megabytes <= Number(input.dataset.mostMb);
    if (!refusal.hidden) input.value = "";
  });
}
