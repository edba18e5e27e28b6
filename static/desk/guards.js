// What every desk form needs from the browser. It is not a module, so that it runs before any key can act.

const KEPT_TYPING = `desk.typing:${location.pathname}`;

// A held Enter repeats, and would press the button of each page that follows.
addEventListener(
  "keydown",
  (event) => {
    const breaksLine = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
    if (event.key !== "Enter" || !event.repeat || breaksLine) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** Signing in again, in any tab, replaces the CSRF token. */
function renewTokens() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) {
    if (token && field instanceof HTMLInputElement) field.value = token;
  }
}

/** The text fields of the page's posted forms, each with a key that outlives the page. */
function textFields() {
  return [...document.querySelectorAll("form[method=post] :is(textarea, input)")]
    .filter((field) => field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)
    .filter((field) => ["textarea", "text", "url"].includes(field.type))
    .map((field) => ({ field, key: `${field.form?.getAttribute("action")} ${field.name}` }));
}

/**
 * Sending one form reloads the page, so the typing in its other forms is put aside.
 * @param {Event} event
 */
function keepOtherForms({ target }) {
  // The next person to sign in here must not find it.
  if (target instanceof HTMLElement && target.id === "logout-form") return;
  const typed = textFields().filter(({ field }) => field.form !== target && field.value !== field.defaultValue);
  if (typed.length) sessionStorage.setItem(KEPT_TYPING, JSON.stringify(typed.map(({ key, field }) => [key, field.value])));
}

function restoreOtherForms() {
  const kept = new Map(JSON.parse(sessionStorage.getItem(KEPT_TYPING) ?? "[]"));
  sessionStorage.removeItem(KEPT_TYPING);
  for (const { field, key } of textFields()) field.value = kept.get(key) ?? field.value;
}

/**
 * Storage may be switched off or full, and the forms work without it.
 * @param {(event: Event) => void} listener
 * @returns {(event: Event) => void}
 */
const ifStorageWorks = (listener) => (event) => {
  try {
    listener(event);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
};

addEventListener("input", renewTokens, { capture: true });
addEventListener("submit", renewTokens, { capture: true });
addEventListener("submit", ifStorageWorks(keepOtherForms));
addEventListener("DOMContentLoaded", ifStorageWorks(restoreOtherForms));
