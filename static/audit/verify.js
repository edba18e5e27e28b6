// The Verify button: runs the checks, shows their findings and remembers the checkpoint.

import { checkEntry, checkGrowth, getProof, getText } from "./checks.js";
import { openCheckpoint } from "./tlog.js";

/** @typedef {import("./checks.js").Finding} Finding */
/** @typedef {import("./checks.js").Sighting} Sighting */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Element} source */
const dataOf = (source) => /** @type {Record<string, string>} */ (/** @type {HTMLElement} */ (source).dataset);

const page = dataOf(element("verify"));
// One file host may serve several indexes, each with a log of its own.
const STORAGE_KEY = `trustindex.checkpoint.v1${page.root === "/" ? "" : page.root}`;
const button = element("verify-button");
const words = /** @type {HTMLTemplateElement} */ (element("verify-words")).content;
const breaks = Array.from(document.querySelectorAll("[data-break]"), dataOf).map(({ seq, leaf, proof }) => ({ seq, leaf, proof }));
let isRunning = false;

/** @returns {Sighting | null} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the browser allowed it. @param {Sighting} sighting */
function remember(sighting) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(sighting));
    return true;
  } catch {
    return false;
  }
}

/** @param {Sighting} remembered @param {Sighting} current */
function offerEvidence(remembered, current) {
  for (const [id, { note }] of Object.entries({ "verify-remembered": remembered, "verify-current": current })) {
    element(id).setAttribute("href", URL.createObjectURL(new Blob([note])));
  }
  element("verify-evidence").hidden = false;
}

/** @returns {Promise<Finding[]>} */
async function check() {
  if (!crypto.subtle) return [{ name: "unsupported", holds: false }];
  // Recalled before the fetch, so that another tab cannot have seen a later checkpoint than this one gets.
  const remembered = recall();
  const key = (await getText(page.key)).trim();
  const proof = page.seq ? await getProof({ seq: page.seq, proof: page.proof }, page.checkpoint) : null;
  const current = { key, note: proof?.note ?? (await getText(page.checkpoint)) };
  const now = await openCheckpoint(current.note, key);
  if (!now) return [{ name: "badSignature", holds: false }];

  /** @type {Finding[]} */
  const findings = [{ name: "signed", holds: true, values: { origin: now.origin, size: now.size } }];
  if (proof) {
    const leaf = element("leaf").textContent ?? "";
    const body = document.getElementById("body")?.textContent ?? null;
    findings.push(...(await checkEntry({ seq: Number(page.seq), leaf, body }, proof, now)));
  }
  const old = remembered && (await openCheckpoint(remembered.note, remembered.key));
  if (old) {
    const addresses = { checkpoint: page.checkpoint, breaks };
    const growth = await checkGrowth({ ...old, key: remembered.key }, { ...now, key }, addresses);
    findings.push(growth);
    if (!growth.holds) offerEvidence(remembered, current);
  }
  // After an alarm the older checkpoint is evidence, and stays until the reader lets it go.
  if (findings.every((finding) => finding.holds)) {
    if (!remember(current)) findings.push({ name: "notRemembered", holds: false });
    else if (!old) findings.push({ name: "remembered", holds: true });
  }
  return findings;
}

/** @param {Finding} finding */
function inWords({ name, values = {} }) {
  const paragraph = /** @type {Element} */ (words.querySelector(`[data-name="${name}"]`)).cloneNode(true);
  const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.textContent = (text.textContent ?? "").replace(/\{(\w+)\}/g, (_, value) => String(values[value]));
  }
  return /** @type {Element} */ (paragraph);
}

/** What does not hold comes first. @param {Finding[]} findings */
function show(findings) {
  const ordered = findings.toSorted((left, right) => Number(left.holds) - Number(right.holds));
  element("verify-findings").replaceChildren(...ordered.map(inWords));
  const alarms = ordered.map(inWords).filter((paragraph) => paragraph.matches(".notice-error"));
  element("verify-alarm-findings").replaceChildren(...alarms);
  element("verify-alarm").hidden = alarms.length === 0;
}

async function verify() {
  if (isRunning) return;
  isRunning = true;
  element("verify-evidence").hidden = true;
  show([{ name: "working", holds: true }]);
  try {
    show(await check());
  } catch (error) {
    const lacksEd25519 = error instanceof DOMException && error.name === "NotSupportedError";
    show([{ name: lacksEd25519 ? "unsupported" : "unavailable", holds: false }]);
  }
  isRunning = false;
}

button.hidden = false;
button.addEventListener("click", verify);
element("verify-forget").addEventListener("click", () => {
  localStorage.removeItem(STORAGE_KEY);
  button.focus();
  verify();
});
if (recall()) verify();
