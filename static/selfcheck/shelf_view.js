// The list of kept checks, and what the reader must know about how they are kept.

import { latest, unanswered } from "./checks.js";
import { byId, fromTemplate, longDate, quiz, say, showText } from "./page.js";

/**
 * @param {import("./store.js").Store} store
 * @param {string | undefined} openId
 */
export function showShelf(store, openId) {
  byId("checks").replaceChildren(...store.checks.map((check) => entry(check, check.id === openId)));
  byId("no-checks").hidden = store.checks.length > 0;
  byId("save").hidden = store.checks.length === 0;
  byId("erase").hidden = store.checks.length === 0 && !store.damaged && store.trouble !== "newer";
  byId("trouble").hidden = !store.trouble;
  // Set only when it differs, or a screen reader would repeat the alert after every answer.
  const trouble = store.trouble ? say(store.trouble) : "";
  if (byId("trouble-text").textContent !== trouble) showText("trouble-text", trouble);
  byId("damaged").hidden = !store.damaged;
}

/**
 * @param {import("./format.js").Check} check
 * @param {boolean} isOpen
 */
function entry(check, isOpen) {
  const round = latest(check);
  const total = quiz.questions.length;
  const open = unanswered(quiz, round).length;
  const element = fromTemplate("check-entry", {
    name: check.name,
    state: open ? say("answered", { answered: total - open, total }) : longDate(round.date),
  });
  const button = /** @type {HTMLElement} */ (element.firstElementChild);
  button.dataset.check = check.id;
  button.ariaCurrent = String(isOpen);
  return element;
}
