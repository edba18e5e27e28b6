// The second tap of a double tap would land on whatever the first has brought up, before it has been read.

import { byId } from "./page.js";

const CHANGES_THE_VIEW = "#questions label, #start button, #retake, #carry-over, #cancel-round, [data-change-answer], [data-check]";
const DOUBLE_TAP_MS = 500;

export function absorbSecondTaps() {
  const { classList } = byId("selfcheck");
  byId("selfcheck").addEventListener("click", ({ target, detail }) => {
    if (detail === 0 || !(/** @type {Element} */ (target).closest(CHANGES_THE_VIEW))) return;
    classList.add("just-tapped");
    setTimeout(() => classList.remove("just-tapped"), DOUBLE_TAP_MS);
  });
  // The tap then falls on the page behind, where it would take the focus from the question.
  addEventListener("mousedown", (event) => classList.contains("just-tapped") && event.preventDefault());
}
