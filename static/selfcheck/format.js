// The stored format, used in localStorage and in saved files. Whatever a release has written must open
// in every later one: add a reader for a new format, and keep the old readers.

export const FORMAT = 1;
export const ANSWERS = /** @type {const} */ (["yes", "no", "unsure"]);

/** @typedef {typeof ANSWERS[number]} Answer */
/** @typedef {{answer: Answer, wording: string}} Reply `wording` is a digest of the question as it was asked. */
/** @typedef {{date: string, methodology: string, finished: boolean, answers: Record<string, Reply>}} Round */
/** @typedef {{id: string, name: string, rounds: Round[]}} Check Its rounds run from oldest to newest. */

export class Unreadable extends Error {
  /**
   * @param {"damaged" | "newer"} reason
   * @param {Check[]} intact The checks that the damage spared.
   */
  constructor(reason, intact = []) {
    super(reason);
    this.reason = reason;
    this.intact = intact;
  }
}

/** @param {Check[]} checks */
export function serialise(checks) {
  return JSON.stringify({ format: FORMAT, checks }, null, 1);
}

/**
 * @param {string} text
 * @returns {Check[]}
 * @throws {Unreadable}
 */
export function parse(text) {
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Unreadable("damaged");
  }
  requireKnownFormat(stored?.format);
  if (!Array.isArray(stored.checks)) throw new Unreadable("damaged");
  if (!stored.checks.every(isCheck)) throw new Unreadable("damaged", stored.checks.filter(isCheck));
  return stored.checks;
}

/** @param {unknown} format */
export function requireKnownFormat(format) {
  if (format !== FORMAT) throw new Unreadable(typeof format === "number" && format > FORMAT ? "newer" : "damaged");
}

/** @param {any} check */
function isCheck(check) {
  return (
    typeof check?.id === "string" &&
    typeof check.name === "string" &&
    Array.isArray(check.rounds) &&
    check.rounds.length > 0 &&
    check.rounds.every(isRound)
  );
}

/**
 * @param {any} round
 * @returns {round is Round}
 */
export function isRound(round) {
  return (
    typeof round?.date === "string" &&
    /^\d{4}-\d\d-\d\d$/.test(round.date) &&
    !Number.isNaN(Date.parse(round.date)) &&
    typeof round.methodology === "string" &&
    typeof round.finished === "boolean" &&
    round.answers instanceof Object &&
    !Array.isArray(round.answers) &&
    Object.values(round.answers).every(
      (reply) => ANSWERS.includes(reply?.answer) && typeof reply.wording === "string",
    )
  );
}
