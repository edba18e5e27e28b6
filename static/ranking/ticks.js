// The agents ticked for a comparison. They stay ticked while the ranking is searched, sorted and filtered.

/** Each agent's name, by slug. @type {Map<string, string>} */
const ticked = new Map();

const boxes = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[form=compare]")]);

function show() {
  const form = document.getElementById("compare");
  if (!form) return;
  for (const box of boxes()) {
    box.checked = ticked.has(box.value);
    box.disabled = !box.checked && ticked.size >= Number(form.dataset.most);
  }
  const shown = new Set(boxes().map((box) => box.value));
  const filteredOut = [...ticked.keys()]
    .filter((slug) => !shown.has(slug))
    .map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: "agents", value }));
  document.getElementById("ticked")?.replaceChildren([...ticked.values()].join(", "), ...filteredOut);
  form.classList.toggle("has-ticks", ticked.size > 0);
}

function read() {
  for (const box of boxes()) {
    if (box.checked) ticked.set(box.value, box.dataset.name ?? "");
    else ticked.delete(box.value);
  }
  show();
}

document.addEventListener("change", (event) => {
  if (/** @type {Element} */ (event.target).matches("input[form=compare]")) read();
});
document.addEventListener("reset", () => {
  ticked.clear();
  show();
});
document.addEventListener("htmx:afterSwap", show);
// After Back, the browser puts the ticks back by itself.
addEventListener("pageshow", read);
