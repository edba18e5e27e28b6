// Reading and changing checks. Every function returns new values and leaves its arguments alone.

/** @import { Answer, Check, Round } from "./format.js" */
/** @import { Question, Quiz } from "./scoring.js" */

/** @param {Check} check */
export const latest = (check) => check.rounds[check.rounds.length - 1];

/** @param {Check} check */
export const lastTime = (check) => check.rounds.slice(0, -1).findLast((round) => round.finished);

/**
 * An answer counts only for the wording that it was given to.
 * @param {Round} round
 * @param {Question} question
 */
export function answerTo(round, { item, wording }) {
  return round.answers[item]?.wording === wording ? round.answers[item].answer : undefined;
}

/**
 * @param {Quiz} quiz
 * @param {Round} round
 */
export const unanswered = (quiz, round) => quiz.questions.filter((question) => !answerTo(round, question));

/**
 * @param {Quiz} quiz
 * @param {string} date
 * @returns {Round}
 */
export const emptyRound = (quiz, date) => ({ date, methodology: quiz.methodology, finished: false, answers: {} });

/**
 * @param {Quiz} quiz
 * @param {Check} check
 * @param {Round["answers"]} answers
 * @param {string} date
 * @returns {Check}
 */
export function withAnswers(quiz, check, answers, date) {
  const before = latest(check);
  const round = { ...emptyRound(quiz, date), answers: { ...before.answers, ...answers } };
  round.finished = unanswered(quiz, round).length === 0;
  // A result from another day or methodology is history, and is kept for comparison.
  const isHistory = before.finished && (before.date !== date || before.methodology !== quiz.methodology);
  return { ...check, rounds: [...(isHistory ? check.rounds : check.rounds.slice(0, -1)), round] };
}

/**
 * @param {Check} check
 * @param {Round} round
 * @returns {Check}
 */
export function withNewRound(check, round) {
  // A round also finishes when a new methodology drops its last open question.
  return { ...check, rounds: [...check.rounds.slice(0, -1), { ...latest(check), finished: true }, round] };
}

/**
 * Whether a round is under way that can be given up, with a finished one to go back to.
 * @param {Check} check
 */
export const isRetaking = (check) => !latest(check).finished && lastTime(check) !== undefined;

/**
 * @param {Check} check
 * @returns {Check}
 */
export const withoutLatestRound = (check) => (isRetaking(check) ? { ...check, rounds: check.rounds.slice(0, -1) } : check);

/**
 * Last time's answers to the questions that are still open.
 * @param {Quiz} quiz
 * @param {Check} check
 * @returns {Round["answers"]}
 */
export function answersToCarryOver(quiz, check) {
  const before = lastTime(check);
  if (!before) return {};
  const unchanged = unanswered(quiz, latest(check)).filter((question) => answerTo(before, question));
  return Object.fromEntries(unchanged.map(({ item }) => [item, before.answers[item]]));
}

/**
 * @param {Quiz} quiz
 * @param {Round} before
 * @param {Round} now
 * @returns {{question: Question, from: Answer | undefined, to: Answer}[]} No `from` if the question was not the same.
 */
export function differences(quiz, before, now) {
  return quiz.questions.flatMap((question) => {
    const [from, to] = [answerTo(before, question), answerTo(now, question)];
    return to && from !== to ? [{ question, from, to }] : [];
  });
}

/**
 * Adds checks and replaces none: one that is already there is skipped, and one that differs is kept beside it.
 * @param {Check[]} checks
 * @param {Check[]} arrivals
 */
export function merged(checks, arrivals) {
  const all = [...checks];
  const contents = new Set(checks.map(content));
  const ids = new Set(checks.map((check) => check.id));
  for (const arrival of arrivals) {
    if (contents.has(content(arrival))) continue;
    const id = unused(arrival.id, ids);
    ids.add(id);
    all.push({ ...arrival, id });
  }
  return all;
}

/** @param {Check} check */
const content = (check) => JSON.stringify([check.name, check.rounds]);

/**
 * @param {string} wanted
 * @param {Set<string>} taken
 */
export function unused(wanted, taken) {
  let candidate = wanted;
  for (let copy = 2; taken.has(candidate); copy += 1) candidate = `${wanted} (${copy})`;
  return candidate;
}
