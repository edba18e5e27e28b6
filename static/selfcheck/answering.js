// Taking the quiz: starting, answering, going back, and taking it again.

import { answerTo, answersToCarryOver, emptyRound, latest, unused, withAnswers, withNewRound, withoutLatestRound } from "./checks.js";
import { byId, inputById, quiz, say, showText, today } from "./page.js";
import { listenForAnswers } from "./question_view.js";
import { changeOpenCheck, go, nextOpenStep, notify, openCheck, session, store } from "./session.js";
import { absorbSecondTaps } from "./taps.js";

/** @import { Answer, Round } from "./format.js" */

export function enableAnswering() {
  absorbSecondTaps();
  listenForAnswers({ choose, moveOn, next });
  byId("start").addEventListener("submit", start);
  byId("next").addEventListener("click", next);
  byId("back").addEventListener("click", () => session.step && go(session.id, session.step - 1));
  byId("retake").addEventListener("click", retake);
  byId("cancel-round").addEventListener("click", cancelRound);
  byId("carry-over").addEventListener("click", carryOver);
  byId("result")
    .querySelectorAll("[data-change-answer]")
    .forEach((button, step) => button.addEventListener("click", () => go(session.id, step)));
}

/** @param {Event} event */
function start(event) {
  event.preventDefault();
  const field = inputById("new-name");
  const check = {
    id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),
    name: unused(field.value.trim() || say("defaultName"), new Set(store.checks.map(({ name }) => name))),
    rounds: [emptyRound(quiz, today())],
  };
  field.value = "";
  store.change((checks) => [check, ...checks]);
  go(check.id, 0);
}

/** @param {Answer} answer */
function choose(answer) {
  if (session.step === undefined) return;
  const { item, wording } = quiz.questions[session.step];
  record({ [item]: { answer, wording } });
}

/** @param {Round["answers"]} answers */
function record(answers) {
  const date = today();
  changeOpenCheck((check) => withAnswers(quiz, check, answers, date));
}

function moveOn() {
  go(session.id, nextOpenStep(openCheck(), session.step));
}

/** Unlike answering, this walks through questions that already have an answer. */
function next() {
  const [check, step] = [openCheck(), session.step];
  if (!check || step === undefined) return;
  if (!answerTo(latest(check), quiz.questions[step])) showText("question-note", say("chooseFirst"));
  else if (step + 1 < quiz.questions.length) go(check.id, step + 1);
  else moveOn();
}

function retake() {
  const round = emptyRound(quiz, today());
  changeOpenCheck((check) => withNewRound(check, round));
  go(session.id, 0);
}

function cancelRound() {
  const before = openCheck();
  if (!before) return;
  changeOpenCheck(withoutLatestRound);
  go(before.id);
  notify(say("roundCancelled"), () => {
    changeOpenCheck((check) => withNewRound(check, latest(before)));
    go(before.id, nextOpenStep(openCheck()));
  });
}

function carryOver() {
  const check = openCheck();
  if (check) record(answersToCarryOver(quiz, check));
  moveOn();
}
