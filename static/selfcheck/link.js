// A shared result, held after the "#" of a link, which browsers do not send to any server.

import { ANSWERS, FORMAT, Unreadable, isRound, requireKnownFormat } from "./format.js";

/** @import { Check, Round } from "./format.js" */

/**
 * @param {string} name
 * @param {Round} round
 */
export function toFragment(name, round) {
  const fields = new URLSearchParams({ format: String(FORMAT), name, methodology: round.methodology });
  for (const [item, { answer, wording }] of Object.entries(round.answers)) {
    fields.append(answer, `${wording}.${item}`);
  }
  // The date comes last, so that a link that was cut short is noticed.
  fields.append("date", round.date);
  return `#${fields}`;
}

/**
 * @param {string} fragment
 * @returns {Check | null} Null if the fragment is an ordinary one, such as a heading's.
 * @throws {Unreadable}
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("format")) return null;
  requireKnownFormat(Number(fields.get("format")));
  const replies = ANSWERS.flatMap((answer) =>
    fields.getAll(answer).map((value) => {
      const [wording, ...item] = value.split(".");
      return [item.join("."), { answer, wording }];
    }),
  );
  const round = {
    date: fields.get("date"),
    methodology: fields.get("methodology"),
    finished: true,
    answers: Object.fromEntries(replies),
  };
  if (!isRound(round)) throw new Unreadable("damaged");
  return { id: "shared", name: fields.get("name") ?? "", rounds: [round] };
}
