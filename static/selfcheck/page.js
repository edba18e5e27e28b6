// What the served page provides: its data, its words and its elements.

/** @import { Answer } from "./format.js" */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {import("./scoring.js").Quiz} */
export const quiz = JSON.parse(byId("quiz-data").textContent);

/** @type {Record<string, string>} */
const words = JSON.parse(byId("quiz-words").textContent);

/**
 * @param {string} key
 * @param {Record<string, string | number>} values For the sentence's `{named}` placeholders.
 */
export const say = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * A copy of a `<template>`, with its `data-slot` elements filled. Strings go in as text.
 * @param {string} id
 * @param {Record<string, string | Node | Node[]>} slots
 */
export function fromTemplate(id, slots) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  const copy = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  for (const [name, value] of Object.entries(slots)) {
    copy.querySelector(`[data-slot="${name}"]`)?.replaceChildren(...[value].flat());
  }
  return copy;
}

/** @param {Answer | undefined} answer */
export function answerMark(answer) {
  const mark = document.createElement("span");
  mark.className = `answer answer-${answer ?? "na"}`;
  mark.textContent = say(answer ?? "unanswered");
  return mark;
}

/**
 * Fills a list, and hides its section when there is nothing in it.
 * @param {string} id
 * @param {Node[]} entries
 */
export function fillSection(id, entries) {
  byId(`${id}-list`).replaceChildren(...entries);
  byId(id).hidden = entries.length === 0;
}

/**
 * @param {string} id
 * @param {string | false | null | undefined} text
 */
export function showText(id, text) {
  byId(id).textContent = text || "";
  byId(id).hidden = !text;
}

/** The reader's own date, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} date */
export function longDate(date) {
  return new Date(date).toLocaleDateString(document.documentElement.lang, { dateStyle: "long", timeZone: "UTC" });
}
