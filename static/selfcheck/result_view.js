import { answerTo, differences, lastTime, latest, unanswered } from "./checks.js";
import { answerMark, byId, fillSection, fromTemplate, longDate, quiz, say, showText } from "./page.js";
import { amongAgents, mendFirst, profile, sum } from "./scoring.js";

/** @import { Check, Round } from "./format.js" */

/** @param {Check} check */
export function showResult(check) {
  const round = latest(check);
  const axes = profile(quiz, round);
  const yes = sum(axes.map((axis) => axis.yes));
  const total = quiz.questions.length;
  const open = unanswered(quiz, round).length;

  byId("result-name").textContent = check.name || say("defaultName");
  byId("result-summary").textContent = say("summary", { yes, total, date: longDate(round.date) });
  showText("result-gaps", open > 0 && say("gaps", { open, total }));
  byId("profile").replaceChildren(
    ...axes.map((axis) =>
      fromTemplate("profile-row", {
        title: axis.title,
        answers: axis.answers.map(answerMark),
        count: say("count", { yes: axis.yes, total: axis.answers.length }),
      }),
    ),
  );
  showAdvice(round);
  showChanges(round, lastTime(check));
  byId("result")
    .querySelectorAll("[data-own-answer]")
    .forEach((cell, step) => cell.replaceChildren(answerMark(answerTo(round, quiz.questions[step]))));
  if (quiz.agentsByYes) showText("among-agents", !open && say("amongAgents", amongAgents(quiz.agentsByYes, yes)));
}

/** @param {Round} round */
function showAdvice(round) {
  const toMend = mendFirst(quiz, round);
  const toFindOut = quiz.questions.filter((question) => answerTo(round, question) === "unsure");
  fillSection(
    "mend",
    toMend.map(({ title, advice }) => fromTemplate("advice-entry", { title, text: advice })),
  );
  fillSection(
    "find-out",
    toFindOut.map(({ title, text }) => fromTemplate("advice-entry", { title, text })),
  );
  byId("all-yes").hidden = quiz.questions.some((question) => answerTo(round, question) !== "yes");
}

/**
 * @param {Round} round
 * @param {Round | undefined} before
 */
function showChanges(round, before) {
  byId("changes").hidden = !before;
  if (!before) return;
  const changes = differences(quiz, before, round);
  byId("changes-summary").textContent = say(changes.length ? "changedSince" : "unchangedSince", {
    date: longDate(before.date),
  });
  fillSection(
    "changed",
    changes.map(({ question, from, to }) =>
      fromTemplate("change-row", {
        title: question.title,
        from: from ? answerMark(from) : say("notAsked"),
        to: answerMark(to),
      }),
    ),
  );
}
