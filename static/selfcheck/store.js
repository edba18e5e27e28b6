// Keeps the checks in localStorage. Each change is a function, applied to what is stored at that moment,
// so that two tabs never undo each other's work. Changes that cannot be written wait in memory.

import { Unreadable, parse, serialise } from "./format.js";

/** @import { Check } from "./format.js" */
/** @typedef {(checks: Check[]) => Check[]} Change */

const KEY = "trustindex.selfcheck";
const DAMAGED_KEY = `${KEY}.damaged`;

export class Store {
  /** @type {Check[]} */
  checks = [];
  /** @type {"blocked" | "full" | "newer" | null} Why changes are not being kept. */
  trouble = null;
  /** @type {string | null} Stored text that could not be read, set aside for its owner to save or discard. */
  damaged = null;
  /** @type {Check[]} */
  #lastRead = [];
  /** @type {Change[]} */
  #unwritten = [];

  /** @param {() => void} onOtherTabChange */
  constructor(onOtherTabChange) {
    this.sync();
    const catchUp = () => {
      this.sync();
      onOtherTabChange();
    };
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(KEY)) && catchUp());
    // A page that comes back from the browser's history has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  get hasUnwritten() {
    return this.#unwritten.length > 0;
  }

  /** @param {Change} change */
  change(change) {
    this.#unwritten.push(change);
    this.sync();
  }

  /** Reads what is stored, and writes any changes that wait. */
  sync() {
    this.#attempt(() => (this.#lastRead = this.#read()));
    this.checks = this.#unwritten.reduce((checks, change) => change(checks), this.#lastRead);
    if (this.trouble || !this.hasUnwritten) return;
    this.#attempt(() => {
      localStorage.setItem(KEY, serialise(this.checks));
      this.#lastRead = this.checks;
      this.#unwritten = [];
    });
  }

  discardDamaged() {
    this.#attempt(() => {
      // When storage was too full for a copy, the damaged text is still in its first place.
      if (localStorage.getItem(DAMAGED_KEY) !== this.damaged) localStorage.removeItem(KEY);
      localStorage.removeItem(DAMAGED_KEY);
    });
    this.sync();
  }

  erase() {
    this.#lastRead = [];
    this.#unwritten = [];
    this.#attempt(() => [KEY, DAMAGED_KEY].forEach((key) => localStorage.removeItem(key)));
    this.sync();
  }

  #read() {
    this.damaged = localStorage.getItem(DAMAGED_KEY);
    const text = localStorage.getItem(KEY);
    try {
      return text === null ? [] : parse(text);
    } catch (error) {
      if (!(error instanceof Unreadable) || error.reason === "newer") throw error;
      // The original goes only once its copy is safe.
      this.damaged = [this.damaged, text].filter(Boolean).join("\n");
      localStorage.setItem(DAMAGED_KEY, this.damaged);
      localStorage.setItem(KEY, serialise(error.intact));
      return error.intact;
    }
  }

  /** @param {() => unknown} access */
  #attempt(access) {
    try {
      access();
      this.trouble = null;
    } catch (error) {
      if (error instanceof Unreadable) this.trouble = "newer";
      else this.trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }
}
