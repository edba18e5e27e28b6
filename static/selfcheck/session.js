// What this tab is showing, and moving between views.

import { answerTo, latest } from "./checks.js";
import { Unreadable } from "./format.js";
import { fromFragment } from "./link.js";
import { byId, quiz, say, showText } from "./page.js";
import { cancelPause, clearQuestions, focusQuestion, showQuestion } from "./question_view.js";
import { showResult } from "./result_view.js";
import { showShelf } from "./shelf_view.js";
import { Store } from "./store.js";

/** @import { Check } from "./format.js" */

export const session = {
  /** @type {string | undefined} The open check. With none, and no shared one, the page offers to start. */
  id: undefined,
  /** @type {number | undefined} The question on show. With none, the result is. */
  step: undefined,
  /** @type {Check | null} A check from a link, which is not stored unless the reader asks. */
  shared: null,
};

export const store = new Store(followOtherTab);

export const openCheck = () => store.checks.find((check) => check.id === session.id);

/**
 * Also moves the check to the front, where a later visit looks first.
 * @param {(check: Check) => Check} change
 */
export function changeOpenCheck(change) {
  const { id } = session;
  store.change((checks) => [
    ...checks.filter((check) => check.id === id).map(change),
    ...checks.filter((check) => check.id !== id),
  ]);
  render();
}

// The open check as last drawn, to tell whether another tab has touched it.
let shown = "";

export function render() {
  const check = session.shared ?? openCheck();
  shown = JSON.stringify(openCheck());
  const view = !check ? "start" : session.step === undefined ? "result" : "question";
  Object.assign(byId("selfcheck").dataset, { view, source: session.shared ? "link" : "own" });
  if (check && session.step !== undefined) showQuestion(check, session.step);
  else if (check) showResult(check);
  else clearQuestions();
  showShelf(store, session.id);
  // Switching language keeps a shared result open.
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.hash = session.shared ? location.hash : "";
}

/**
 * @param {string | undefined} id
 * @param {number} [step]
 */
export function go(id, step) {
  place(id, step);
  notify("");
  if (step !== undefined) focusQuestion(step);
  else byId(id === undefined ? "new-name" : "result-heading").focus();
}

/**
 * @param {string | undefined} id
 * @param {number | undefined} step
 */
function place(id, step) {
  // The history entry outlives a reload, and belongs to this tab alone.
  const item = step === undefined ? undefined : quiz.questions[step].item;
  history.replaceState({ id, item }, "", location.pathname);
  switchTo({ id, step, shared: null });
}

/** @param {typeof session} next */
function switchTo(next) {
  cancelPause();
  Object.assign(session, next);
  byId("sharing").hidden = byId("renaming").hidden = true;
  render();
}

/**
 * The next unanswered question from `from` on, wrapping round; undefined when there is none.
 * @param {Check | undefined} check
 */
export function nextOpenStep(check, from = 0) {
  const open = [...quiz.questions.keys()].filter((step) => check && !answerTo(latest(check), quiz.questions[step]));
  return open.find((step) => step >= from) ?? open.at(0);
}

/** Where this tab was before a reload, or else the check last worked on. */
export function resume() {
  const { id, item } = history.state ?? {};
  const remembered = store.checks.find((check) => check.id === id);
  const check = remembered ?? store.checks.at(0);
  const step = remembered ? quiz.questions.findIndex((question) => question.item === item) : -1;
  place(check?.id, step >= 0 ? step : nextOpenStep(check));
  if (session.step !== undefined) focusQuestion(session.step);
}

/** @returns {boolean} Whether the address holds a shared check, which is then on show. */
export function openSharedLink() {
  try {
    const shared = fromFragment(location.hash);
    if (!shared) return false;
    switchTo({ id: undefined, step: undefined, shared });
    notify("");
    return true;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(say(error.reason === "newer" ? "linkNewer" : "linkDamaged"));
    return false;
  }
}

/**
 * @param {string} text
 * @param {() => void} [undo]
 */
export function notify(text, undo) {
  showText("message-text", text);
  byId("message").hidden = !text;
  byId("undo").hidden = !undo;
  byId("undo").onclick = undo ?? null;
  if (text) byId("message").scrollIntoView({ block: "nearest" });
}

function followOtherTab() {
  const check = openCheck();
  if (JSON.stringify(check) === shown) return render();
  place(check?.id, check && (session.step ?? nextOpenStep(check)));
  notify(say(check ? "changedElsewhere" : "removedElsewhere"));
}
