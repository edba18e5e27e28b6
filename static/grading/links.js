// A list of evidence always ends in one empty row.
import { all, one } from "./dom.js";

/** @param {Element} row */
const fieldsOf = (row) => all(row, "input", HTMLInputElement);

/**
 * @param {Element} list
 * @returns {HTMLInputElement[]} the link and archived-copy fields of the empty row
 */
export function emptyRow(list) {
  const last = all(list, ".link-fields", HTMLElement).at(-1);
  if (!last) throw new Error("A list of evidence has no row");
  if (fieldsOf(last).every((field) => !field.value)) return fieldsOf(last);
  const row = /** @type {Element} */ (last.cloneNode(true));
  for (const field of fieldsOf(row)) field.value = "";
  last.after(row);
  return fieldsOf(row);
}

/**
 * Adds the empty row if need be, and lets each web address be opened.
 * @param {Element} list
 */
export function tidy(list) {
  emptyRow(list);
  for (const row of all(list, ".link-fields", HTMLElement)) {
    const url = fieldsOf(row)[0].value.trim();
    const opener = one(row, "a", HTMLAnchorElement);
    opener.hidden = !/^https?:\/\//i.test(url);
    opener.href = opener.hidden ? "" : url;
  }
}

for (const list of all(document, ".evidence", HTMLElement)) {
  tidy(list);
  list.addEventListener("input", () => tidy(list));
  list.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Enter here means "another link", and must not send the form.
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) emptyRow(list)[0].focus();
  });
}
