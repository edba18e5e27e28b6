// Single keys act only while the focus is on an item, and outside its text fields.
import { one } from "./dom.js";
import { emptyRow } from "./links.js";

/** @typedef {import("./check.js").Check} Check */

/** @param {EventTarget | null} target */
const takesText = (target) => target instanceof Element && target.matches("textarea, [type=text]");

/**
 * With a Korean or other non-Latin layout, the key's place on the keyboard stands for its letter.
 * @param {KeyboardEvent} event
 */
const letterOf = (event) =>
  (/^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();

/** @param {HTMLElement} element */
export function goTo(element) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "start" });
}

/**
 * @param {Check} check
 * @param {Check[]} checks all of the page's, in order
 * @param {() => void} changed
 */
export function bindKeys(check, checks, changed) {
  const place = checks.indexOf(check);
  const review = one(document, "#review", HTMLElement);
  const next = () => goTo(checks[place + 1]?.element ?? review);
  const addEvidence = () => emptyRow(check.evidence)[0].focus();

  /**
   * Answers, then moves to whatever that answer still needs.
   * @param {string} value
   */
  function answer(value) {
    const choice = check.choices.find((choice) => choice.value === value);
    if (!choice) return;
    choice.click();
    const { note, evidence } = check.read();
    if (value === "Y" && !evidence.length) addEvidence();
    if (value === "N" && !note.trim()) check.note.focus();
  }

  function confirmAndGoOn() {
    if (!check.confirmed.checked) check.confirmed.click();
    next();
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    y: () => answer("Y"),
    n: () => answer("N"),
    a: () => answer("NA"),
    w: () => check.note.focus(),
    e: addEvidence,
    c: () => check.closeCall.click(),
    o: () => check.element.querySelector(".precedents")?.toggleAttribute("open"),
    j: next,
    k: () => goTo((checks[place - 1] ?? check).element),
    u() {
      const onwards = [...checks.slice(place + 1), ...checks.slice(0, place + 1)];
      goTo(onwards.find((other) => !other.isDone)?.element ?? review);
    },
  };

  /** @param {KeyboardEvent} event */
  function commandFor(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const onOwnControl = event.target instanceof Element && event.target.matches("a, button, summary");
    if (event.isComposing || event.altKey) return undefined;
    if (event.key === "Escape") return () => check.element.focus({ preventScroll: true });
    if (event.key === "Enter") {
      return withControl || !(takesText(event.target) || onOwnControl) ? confirmAndGoOn : undefined;
    }
    return withControl || takesText(event.target) ? undefined : commands[letterOf(event)];
  }

  check.element.addEventListener("keydown", (event) => {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });

  // Outside a text field a paste goes to the document, not to the element in focus.
  document.addEventListener("paste", (event) => {
    if (!check.element.contains(document.activeElement) || takesText(document.activeElement)) return;
    const links = event.clipboardData?.getData("text/plain").match(/https?:\/\/\S+/g) ?? [];
    for (const url of links) check.addLink({ url, archived: "" });
    if (links.length) changed();
  });
}
