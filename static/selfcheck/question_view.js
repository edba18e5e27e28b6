// Shows the served fieldsets one at a time.

import { answerTo, answersToCarryOver, isRetaking, lastTime, latest, unanswered } from "./checks.js";
import { ANSWERS } from "./format.js";
import { byId, quiz, say, showText } from "./page.js";

/** @import { Answer, Check } from "./format.js" */

const fieldsets = [...byId("questions").querySelectorAll("fieldset")];

// By position, so that the keys work under any input method.
/** @type {Record<string, Answer | undefined>} */
const KEYS = { Digit1: "yes", Digit2: "no", Digit3: "unsure", Numpad1: "yes", Numpad2: "no", Numpad3: "unsure" };
// Long enough to see the choice register.
const PAUSE_AFTER_TAP = 200;
let pause = 0;

/**
 * @param {Check} check
 * @param {number} step
 */
export function showQuestion(check, step) {
  const round = latest(check);
  fieldsets.forEach((fieldset, index) => {
    fieldset.classList.toggle("current", index === step);
    const answer = answerTo(round, quiz.questions[index]);
    for (const radio of fieldset.querySelectorAll("input")) radio.checked = radio.value === answer;
  });
  const total = quiz.questions.length;
  /** @type {HTMLProgressElement} */ (byId("progress")).value = total - unanswered(quiz, round).length;
  byId("position").textContent = say("position", { number: step + 1, total });
  byId("checking").textContent = check.name;
  byId("back").hidden = step === 0;
  byId("cancel-round").hidden = !isRetaking(check);
  byId("carry-over").hidden = Object.keys(answersToCarryOver(quiz, check)).length === 0;
  showText("question-note", noteOn(check, step));
}

/**
 * @param {Check} check
 * @param {number} step
 */
function noteOn(check, step) {
  const [round, before, question] = [latest(check), lastTime(check), quiz.questions[step]];
  if (!answerTo(round, question) && Object.hasOwn(round.answers, question.item)) return say("reworded");
  if (!answerTo(round, question) && round.finished) return say("added");
  const earlier = before && answerTo(before, question);
  return earlier && say("lastAnswer", { answer: say(earlier) });
}

/** Leaves a blank worksheet to print. */
export function clearQuestions() {
  for (const radio of byId("questions").querySelectorAll("input")) radio.checked = false;
}

/** @param {number} step */
export function focusQuestion(step) {
  fieldsets[step].focus({ preventScroll: true });
  byId("asking").scrollIntoView({ block: "nearest" });
}

export function cancelPause() {
  clearTimeout(pause);
}

/**
 * Arrow keys choose without moving on, as in any group of radio buttons. A tap or a number key does both.
 * @param {{choose: (answer: Answer) => void, moveOn: () => void, next: () => void}} on
 */
export function listenForAnswers(on) {
  const questions = byId("questions");
  questions.addEventListener("change", ({ target }) => {
    const answer = ANSWERS.find((value) => value === /** @type {HTMLInputElement} */ (target).value);
    if (answer) on.choose(answer);
  });
  questions.addEventListener("click", ({ target, detail }) => {
    const isTap = detail > 0 && /** @type {Element} */ (target).closest("label");
    if (!isTap) return;
    cancelPause();
    pause = setTimeout(on.moveOn, PAUSE_AFTER_TAP);
  });
  byId("asking").addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const answer = KEYS[event.code];
    if (answer) {
      on.choose(answer);
      on.moveOn();
    } else if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
      on.next();
    } else if (event.key === "Backspace") {
      byId("back").click();
    } else {
      return;
    }
    event.preventDefault();
  });
}
