// Turns the plain grading form into one that saves as it goes and answers to the keyboard.
import { Autosave } from "./autosave.js";
import { Check } from "./check.js";
import { all, one } from "./dom.js";
import { bindKeys, goTo } from "./keyboard.js";

const form = one(document, "#grading", HTMLFormElement);
const status = one(form, "#save-status", HTMLElement);
const checks = all(form, ".check", HTMLElement).map((element) => new Check(element));
const autosave = new Autosave(form, showState);

function showState() {
  const { unsaved, held, outage } = autosave;
  const done = checks.filter((check) => check.isDone).length;
  one(form, "progress", HTMLProgressElement).value = done;
  one(form, "#done-count", HTMLElement).textContent = String(done);
  status.textContent = status.dataset[outage || held.size ? "unsaved" : unsaved.size ? "saving" : "saved"] ?? "";
  for (const check of checks) check.element.toggleAttribute("data-unsaved", unsaved.has(check));
  for (const notice of all(form, "[data-trouble]", HTMLElement)) {
    const stuck = checks.find((check) => held.get(check) === notice.dataset.trouble);
    notice.hidden = !stuck && outage !== notice.dataset.trouble;
    if (stuck) one(notice, "a", HTMLAnchorElement).hash = stuck.element.id;
  }
}

for (const check of checks) {
  // Choosing an answer vouches for it. This runs before the change is saved.
  for (const choice of check.choices) {
    choice.addEventListener("click", () => {
      check.confirmed.checked = true;
      autosave.changed(check);
    });
  }
  check.element.addEventListener("input", (event) => autosave.changed(check, event instanceof InputEvent));
  check.element.addEventListener("focusin", () => {
    for (const { mark } of checks) mark.ariaCurrent = mark === check.mark ? "true" : null;
  });
  bindKeys(check, checks, () => autosave.changed(check));
  autosave.recover(check);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await autosave.flush();
  if (!autosave.unsaved.size) location.assign(form.dataset.review ?? "");
});
addEventListener("beforeunload", (event) => {
  if (autosave.unsaved.size) event.preventDefault();
});
addEventListener("online", () => autosave.flush());
document.addEventListener("visibilitychange", () => autosave.flush());

one(form, "#save", HTMLElement).hidden = true;
one(form, ".keys", HTMLElement).hidden = false;
showState();

// Resumes where the grader left off. At the very start the page's heading stays in view.
const first = checks.find((check) => `#${check.element.id}` === location.hash) ?? checks.find((c) => !c.isDone);
if (first && first !== checks[0]) goTo(first.element);
else checks[0].element.focus({ preventScroll: true });
