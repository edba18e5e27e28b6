// One item of the grading page: its fields, and what it shows of its state.
import { all, one } from "./dom.js";
import { emptyRow, tidy } from "./links.js";

/**
 * @typedef {{url: string, archived: string}} Link
 * @typedef {{value: string, note: string, evidence: Link[], close_call: boolean, confirmed: boolean}} Answer
 * @typedef {{answer: Answer, seen: string, problem: string}} Stored what the server holds
 */

export class Check {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.key = element.dataset.item ?? "";
    this.choices = all(element, ".verdict input", HTMLInputElement);
    this.note = one(element, "textarea", HTMLTextAreaElement);
    this.evidence = one(element, ".evidence", HTMLElement);
    this.closeCall = one(element, "[name$=-close_call]", HTMLInputElement);
    this.confirmed = one(element, "[name$=-confirmed]", HTMLInputElement);
    /** The fingerprint of the stored answer that this tab last saw. */
    this.seen = one(element, "[name$=-seen]", HTMLInputElement);
    this.problem = one(element, ".check-problem", HTMLElement);
    this.conflict = one(element, ".conflict", HTMLElement);
    this.mark = one(document, `.item-map [href="#${element.id}"]`, HTMLElement);
  }

  get isDone() {
    return this.element.dataset.done === "true";
  }

  /** @returns {Answer} */
  read() {
    const evidence = all(this.evidence, ".link-fields", HTMLElement)
      .map((row) => all(row, "input", HTMLInputElement))
      .map(([url, archived]) => ({ url: url.value, archived: archived.value }))
      .filter((link) => link.url || link.archived);
    return {
      value: this.choices.find((choice) => choice.checked)?.value ?? "",
      note: this.note.value,
      evidence,
      close_call: this.closeCall.checked,
      confirmed: this.confirmed.checked,
    };
  }

  /** @param {Answer} answer */
  write(answer) {
    for (const choice of this.choices) choice.checked = choice.value === answer.value;
    this.note.value = answer.note;
    for (const row of all(this.evidence, ".link-fields", HTMLElement).slice(0, -1)) row.remove();
    for (const link of answer.evidence) this.addLink(link);
    this.closeCall.checked = answer.close_call;
    this.confirmed.checked = answer.confirmed;
    if (!answer.confirmed) one(this.element, ".confirm", HTMLElement).hidden = false;
  }

  /** @param {Link} link */
  addLink(link) {
    const [url, archived] = emptyRow(this.evidence);
    url.value = link.url;
    archived.value = link.archived;
    tidy(this.evidence);
  }

  /** This item's part of the form. */
  fields() {
    const fields = new URLSearchParams({ item: this.key, [this.note.name]: this.note.value });
    for (const input of all(this.element, "input", HTMLInputElement)) {
      if (input.checked || !["radio", "checkbox"].includes(input.type)) fields.append(input.name, input.value);
    }
    return fields;
  }

  /** @param {Stored} stored */
  showStored({ answer, seen, problem }) {
    this.seen.value = seen;
    if (this.problem.textContent !== problem) this.problem.textContent = problem;
    this.element.dataset.done = this.mark.dataset.done = String(!problem);
    this.mark.dataset.value = answer.value;
    this.conflict.replaceChildren();
  }

  /**
   * Shows the other tab's answer above this one's, until the grader chooses.
   * @param {Answer} theirs
   * @param {(keepTheirs: boolean) => void} choose
   */
  showConflict(theirs, choose) {
    const notice = document.importNode(one(document, "#conflict", HTMLTemplateElement).content, true);
    for (const word of all(notice, "[data-value]", HTMLElement)) word.hidden = word.dataset.value !== theirs.value;
    one(notice, ".tag", HTMLElement).hidden = !theirs.close_call;
    const links = theirs.evidence.map((link) => `${link.url} ${link.archived}`);
    one(notice, ".as-typed", HTMLElement).textContent = [theirs.note, ...links].join("\n");
    for (const button of all(notice, "button", HTMLButtonElement)) {
      button.addEventListener("click", () => {
        this.element.focus();
        choose(button.value === "theirs");
      });
    }
    this.conflict.replaceChildren(notice);
  }
}
