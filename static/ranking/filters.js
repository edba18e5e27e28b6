// Keeps the ranking and its filters in step: one request carries every choice, and a failed one is shown.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (element("filters"));

// A sort goes through the form. Its own link lacks a choice that is still on its way to the server.
document.addEventListener("click", (event) => {
  const order = /** @type {HTMLElement} */ (event.target).dataset?.sort;
  if (!order || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  /** @type {HTMLInputElement} */ (form.elements.namedItem("sort")).value = order;
  form.requestSubmit();
});

/** Hides a table that does not follow the choices above it. @param {boolean} hasFailed */
function showFailure(hasFailed) {
  element("filters-failed").hidden = !hasFailed;
  for (const id of ["results", "count"]) element(id).hidden = hasFailed;
}

for (const name of ["responseError", "sendError", "timeout", "validation:halted"]) {
  form.addEventListener(`htmx:${name}`, () => showFailure(true));
}
document.addEventListener("htmx:afterSwap", () => showFailure(false));
