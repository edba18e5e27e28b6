// Typing that the server does not have yet is kept in the browser, to outlive a reload or a crash.

/** @typedef {{answer: import("./check.js").Answer, seen: string, unanswered?: string}} Unsaved */

/** @param {string} assignment */
export function backupOf(assignment) {
  const name = (/** @type {string} */ item) => `grading.v1:${assignment}:${item}`;

  /**
   * Storage may be switched off or full. Autosave and the warning on leaving do not need it.
   * @template T
   * @param {() => T} use
   */
  function ifAvailable(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }

  return {
    /** @type {(item: string) => Unsaved | null} */
    find: (item) => ifAvailable(() => JSON.parse(localStorage.getItem(name(item)) ?? "null")),
    /** @type {(item: string, unsaved: Unsaved) => unknown} */
    keep: (item, unsaved) => ifAvailable(() => localStorage.setItem(name(item), JSON.stringify(unsaved))),
    /** @type {(item: string) => unknown} */
    forget: (item) => ifAvailable(() => localStorage.removeItem(name(item))),
  };
}
