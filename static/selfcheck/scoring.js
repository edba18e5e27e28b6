import { answerTo } from "./checks.js";

/** @import { Round } from "./format.js" */

/**
 * @typedef {object} Question
 * @property {string} item
 * @property {string} axis
 * @property {string} wording A digest of the question in the methodology's own language.
 * @property {string} title
 * @property {string} text
 * @property {string} advice
 * @property {number} indexedShare The share of indexed agents with a Yes on the item.
 */

/**
 * @typedef {object} Quiz
 * @property {string} methodology
 * @property {{id: string, title: string}[]} axes
 * @property {Question[]} questions
 * @property {number[] | null} agentsByYes How many indexed agents have 0, 1, 2… Yes answers on these items.
 */

const MEND_FIRST = 3;

/**
 * The methodology's axis score, as a share. Anything but Yes counts as its N, which means "not shown".
 * @param {Quiz} quiz
 * @param {Round} round
 */
export function profile(quiz, round) {
  return quiz.axes.map((axis) => {
    const questions = quiz.questions.filter((question) => question.axis === axis.id);
    const answers = questions.map((question) => answerTo(round, question));
    const yes = answers.filter((answer) => answer === "yes").length;
    return { ...axis, answers, yes, share: yes / answers.length };
  });
}

/**
 * The No answers of the weakest axes, and among those the ones that most indexed agents have solved.
 * @param {Quiz} quiz
 * @param {Round} round
 */
export function mendFirst(quiz, round) {
  const shares = Object.fromEntries(profile(quiz, round).map(({ id, share }) => [id, share]));
  return quiz.questions
    .filter((question) => answerTo(round, question) === "no")
    .sort((a, b) => shares[a.axis] - shares[b.axis] || b.indexedShare - a.indexedShare)
    .slice(0, MEND_FIRST);
}

/**
 * @param {number[]} agentsByYes
 * @param {number} yes
 */
export function amongAgents(agentsByYes, yes) {
  return { fewer: sum(agentsByYes.slice(0, yes)), same: agentsByYes[yes], more: sum(agentsByYes.slice(yes + 1)) };
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
