// Saves changed items one at a time, in order, and keeps trying until each is stored or refused.
import { backupOf } from "./backup.js";
import { one } from "./dom.js";

/**
 * @typedef {import("./check.js").Check} Check
 * @typedef {"failed" | "busy" | "signed-out" | "forbidden"} Outage stops every save
 * @typedef {"conflict" | "refused"} Hold stops one item's, until the grader acts
 */

const TYPING_PAUSE_MS = 600;
const RETRY_MS = 4000;
const TIMEOUT_MS = 15000;

export class Autosave {
  /** @type {Set<Check>} */
  unsaved = new Set();
  /** @type {Map<Check, Hold>} */
  held = new Map();
  /** @type {Outage | null} */
  outage = null;
  /** @type {Map<Check, string>} The fields of each save that got no reply, and that the server may have stored. */
  #unanswered = new Map();
  #queue = Promise.resolve();
  #timer = 0;

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} report called whenever the state may have changed
   */
  constructor(form, report) {
    this.url = form.dataset.save ?? "";
    this.token = one(form, "[name=csrfmiddlewaretoken]", HTMLInputElement);
    this.backup = backupOf(form.dataset.assignment ?? "");
    this.report = report;
  }

  /**
   * Takes up typing that an earlier visit, or the plain form, could not save.
   * @param {Check} check
   */
  recover(check) {
    const kept = this.backup.find(check.key);
    if (kept) {
      check.write(kept.answer);
      check.seen.value = kept.seen;
      if (kept.unanswered) this.#unanswered.set(check, kept.unanswered);
    }
    if (kept || "unsaved" in check.element.dataset) this.changed(check);
  }

  /** @param {Check} check */
  changed(check, stillTyping = false) {
    this.unsaved.add(check);
    if (this.held.get(check) === "refused") this.held.delete(check);
    this.#backUp(check);
    this.#flushIn(stillTyping ? TYPING_PAUSE_MS : 0);
    this.report();
  }

  /** Resolves once every change made so far has been tried. */
  flush() {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#saveAll());
    return this.#queue;
  }

  /** @param {number} delay */
  #flushIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** @param {Check} check */
  #backUp(check) {
    this.backup.keep(check.key, { answer: check.read(), seen: check.seen.value, unanswered: this.#unanswered.get(check) });
  }

  async #saveAll() {
    for (const check of [...this.unsaved].filter((check) => !this.held.has(check))) {
      this.outage = await this.#save(check).catch(() => /** @type {Outage} */ ("failed"));
      this.report();
      if (this.outage) return this.#flushIn(RETRY_MS);
    }
  }

  /** @param {URLSearchParams} [body] */
  #request(body) {
    return fetch(this.url, {
      method: body ? "POST" : "GET",
      body,
      headers: { "X-CSRFToken": this.token.value },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  }

  /**
   * Signing in again changes the CSRF token, so a 403 earns one more try with a fresh one.
   * @param {URLSearchParams} fields
   */
  async #post(fields) {
    const response = await this.#request(fields);
    if (response.status !== 403) return response;
    const fresh = await this.#request();
    if (!fresh.ok) return fresh;
    this.token.value = (await fresh.json()).token;
    return this.#request(fields);
  }

  /**
   * @param {Check} check
   * @param {URLSearchParams} fields
   * @returns {Promise<Outage | {status: number, stored: import("./check.js").Stored}>}
   */
  async #send(check, fields) {
    this.#unanswered.set(check, String(fields));
    this.#backUp(check);
    const response = await this.#post(fields);
    if (response.type === "opaqueredirect") return "signed-out";
    if (response.status === 403) return "forbidden";
    if (response.status === 503 && response.headers.has("Retry-After")) return "busy";
    if (![200, 409, 422].includes(response.status)) return "failed";
    const stored = await response.json();
    this.#unanswered.delete(check);
    this.#backUp(check);
    return { status: response.status, stored };
  }

  /**
   * A save that got no reply is sent again first. Otherwise the newer typing would seem to clash with it.
   * @param {Check} check
   * @returns {Promise<Outage | null>}
   */
  async #save(check) {
    const unanswered = this.#unanswered.get(check);
    if (unanswered) {
      const earlier = await this.#send(check, new URLSearchParams(unanswered));
      if (typeof earlier === "string") return earlier;
      if (earlier.status === 200) check.seen.value = earlier.stored.seen;
    }
    const sent = JSON.stringify(check.read());
    const reply = await this.#send(check, check.fields());
    if (typeof reply === "string") return reply;
    const { status, stored } = reply;
    const typedSince = sent !== JSON.stringify(check.read());
    if (status === 409) {
      this.#holdForChoice(check, stored);
    } else if (status === 422) {
      check.problem.textContent = stored.problem;
      if (!typedSince) this.held.set(check, "refused");
    } else {
      check.showStored(stored);
      if (typedSince) this.#backUp(check);
      else this.#settled(check);
    }
    return null;
  }

  /** @param {Check} check */
  #settled(check) {
    this.unsaved.delete(check);
    this.backup.forget(check.key);
  }

  /**
   * @param {Check} check
   * @param {import("./check.js").Stored} theirs
   */
  #holdForChoice(check, theirs) {
    this.held.set(check, "conflict");
    check.showConflict(theirs.answer, (keepTheirs) => {
      this.held.delete(check);
      check.showStored(theirs);
      if (keepTheirs) {
        check.write(theirs.answer);
        this.#settled(check);
        this.report();
      } else {
        this.changed(check);
      }
    });
  }
}
