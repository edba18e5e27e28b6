// Keeps each slider in step with its number box. The boxes are the form's real fields, and htmx sends them.

const form = /** @type {HTMLFormElement} */ (document.getElementById("settings"));
const unreachable = /** @type {HTMLElement} */ (document.getElementById("unreachable"));
const pairs = [...form.querySelectorAll("input")]
  .filter((input) => input.dataset.slides)
  .map((slider) => ({
    slider,
    box: /** @type {HTMLInputElement} */ (document.getElementById(slider.dataset.slides ?? "")),
  }));

function followBoxes() {
  const best = document.getElementById("plan")?.dataset.threshold;
  for (const { slider, box } of pairs) {
    const value = box.value || (box.name === "threshold" && best);
    if (value) slider.value = value;
    box.ariaInvalid = String(document.getElementById(`${box.id}_error`) !== null);
  }
}

for (const { slider, box } of pairs) slider.addEventListener("input", () => (box.value = slider.value));
followBoxes();

// A table that the reader opened stays open while they slide.
let openTables = /** @type {string[]} */ ([]);
document.addEventListener("htmx:beforeSwap", () => {
  openTables = [...document.querySelectorAll("#plan details[open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of openTables) document.getElementById(id)?.setAttribute("open", "");
  unreachable.hidden = true;
});
document.addEventListener("htmx:afterSettle", followBoxes);
// Switching language keeps the settings.
document.addEventListener("htmx:replacedInHistory", () => {
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.search = location.search;
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (unreachable.hidden = false));
}
