// Looking after checks: opening, naming, sharing, saving, loading and erasing them.

import { latest, merged } from "./checks.js";
import { Unreadable, parse, serialise } from "./format.js";
import { toFragment } from "./link.js";
import { byId, inputById, say, today } from "./page.js";
import { changeOpenCheck, go, nextOpenStep, notify, openCheck, render, resume, session, store } from "./session.js";

/** @import { Check } from "./format.js" */

const MAX_FILE_MEGABYTES = 5;
let savedToFile = "";

export function enableKeeping() {
  const buttons = {
    new: () => go(undefined),
    print: () => print(),
    rename: offerRename,
    share,
    delete: deleteOpenCheck,
    save,
    "save-unwritten": save,
    load: () => byId("file").click(),
    erase,
    "keep-shared": () => session.shared && add([session.shared], "keptShared"),
    "leave-shared": resume,
    "save-damaged": () => download("self-checks-damaged.txt", store.damaged ?? ""),
    "discard-damaged": discardDamaged,
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  byId("renaming").addEventListener("submit", rename);
  byId("file").addEventListener("change", load);
  byId("checks").addEventListener("click", ({ target }) => {
    const id = /** @type {Element} */ (target).closest("button")?.dataset.check;
    if (id !== undefined) open(store.checks.find((check) => check.id === id));
  });
  addEventListener("beforeunload", (event) => {
    if (store.hasUnwritten && store.checks.length && savedToFile !== serialise(store.checks)) event.preventDefault();
  });
}

/** @param {Check | undefined} check */
function open(check) {
  go(check?.id, nextOpenStep(check));
}

function offerRename() {
  byId("renaming").hidden = false;
  inputById("name").value = openCheck()?.name ?? "";
  inputById("name").select();
}

/** @param {Event} event */
function rename(event) {
  event.preventDefault();
  const name = inputById("name").value.trim();
  if (name) changeOpenCheck((check) => ({ ...check, name }));
  go(session.id);
}

async function share() {
  const check = openCheck();
  if (!check) return;
  const field = inputById("link");
  field.value = new URL(toFragment(check.name, latest(check)), location.href).href;
  byId("sharing").hidden = false;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("link-state").textContent = say("linkCopied");
  } catch {
    byId("link-state").textContent = say("linkNotCopied");
  }
}

function save() {
  savedToFile = serialise(store.checks);
  download(`self-checks-${today()}.json`, savedToFile);
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function load() {
  const field = inputById("file");
  const file = field.files?.[0];
  if (!file) return;
  try {
    if (file.size > MAX_FILE_MEGABYTES * 1e6) notify(say("fileTooLarge", { megabytes: MAX_FILE_MEGABYTES }));
    else add(parse(await file.text()), "loaded");
  } catch (error) {
    const isNewer = error instanceof Unreadable && error.reason === "newer";
    notify(say(isNewer ? "fileNewer" : "fileDamaged", { file: file.name }));
  }
  // Otherwise choosing the same file again would do nothing.
  field.value = "";
}

/**
 * @param {Check[]} arrivals
 * @param {string} message
 */
function add(arrivals, message) {
  store.sync();
  const before = store.checks.length;
  store.change((checks) => merged(checks, arrivals));
  const added = store.checks.slice(before);
  if (added.length) open(added[0]);
  notify(say(added.length ? message : "nothingNew", { added: added.length }));
}

function deleteOpenCheck() {
  const check = openCheck();
  if (!check) return;
  store.change((checks) => checks.filter(({ id }) => id !== check.id));
  offerUndo(say("deleted", { name: check.name }), [check]);
}

function erase() {
  const { checks } = store;
  store.erase();
  offerUndo(say("erased"), checks);
}

/**
 * @param {string} message
 * @param {Check[]} removed
 */
function offerUndo(message, removed) {
  go(undefined);
  notify(message, removed.length ? () => add(removed, "restored") : undefined);
  byId("message").focus();
}

function discardDamaged() {
  store.discardDamaged();
  render();
}
