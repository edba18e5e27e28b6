// What the Verify button checks. Each check returns findings, which name their words in the page.

import { bothRoots, hex, inclusionHashes, isIncluded, openCheckpoint, parseProof, same, sha256, tiledNodes, utf8 } from "./tlog.js";

/** @typedef {import("./tlog.js").Checkpoint} Checkpoint */
/** @typedef {{name: string, holds: boolean, values?: Record<string, string | number>}} Finding */
/** @typedef {{key: string, note: string}} Sighting A signed checkpoint, with the key that it came with. */
/** @typedef {{seq: string, leaf: string, proof?: string}} BreakAddresses */

// In milliseconds, for each file.
const TIME_LIMIT = 20_000;

/** Never from a cache: after a break, a tile's address may hold new hashes. @param {string | URL} url */
async function get(url) {
  const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIME_LIMIT) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** @param {string} url */
export const getText = async (url) => (await get(url)).text();

/** The tree's nodes, read from the tiles beside the checkpoint. @param {string} checkpoint @param {number} size */
function nodesAt(checkpoint, size) {
  const log = new URL(checkpoint, location.href);
  return tiledNodes(async (path) => new Uint8Array(await (await get(new URL(path, log))).arrayBuffer()), size);
}

/**
 * An entry's proof. A site that serves none has tiles to build it from.
 * @param {{seq: string, proof?: string}} entry @param {string} checkpoint The checkpoint's address.
 * @returns {Promise<ReturnType<typeof parseProof>>}
 */
export async function getProof({ seq, proof }, checkpoint) {
  if (proof) return parseProof(await getText(proof));
  const note = await getText(checkpoint);
  const [index, size] = [Number(seq), Number(note.split("\n")[1])];
  // A host that is being updated may serve the page before the checkpoint that covers it.
  if (!(index < size)) throw new RangeError("the checkpoint does not reach this entry");
  return { index, hashes: await inclusionHashes(nodesAt(checkpoint, size), index, 0, size), note };
}

/**
 * @param {{seq: number, leaf: string, body: string | null}} shown
 * @param {ReturnType<typeof parseProof>} proof @param {Checkpoint} checkpoint
 * @returns {Promise<Finding[]>}
 */
export async function checkEntry({ seq, leaf, body }, proof, checkpoint) {
  if (proof.index !== seq || !(await isIncluded(leaf, proof, checkpoint))) {
    return [{ name: "notIncluded", holds: false }];
  }
  const included = { name: "included", holds: true };
  if (body === null) return [included];
  const holds = hex(await sha256(utf8(body))) === JSON.parse(leaf).body;
  return [included, { name: holds ? "bodyMatches" : "bodyDiffers", holds }];
}

/**
 * @param {Checkpoint & {key: string}} old @param {Checkpoint & {key: string}} now
 * @param {{checkpoint: string, breaks: BreakAddresses[]}} addresses
 * @returns {Promise<Finding>}
 */
export async function checkGrowth(old, now, addresses) {
  const values = { old: old.size, size: now.size };
  const seq = old.key === now.key ? undefined : await declaredBreak(old.key, now.key, addresses);
  if (seq === null) return { name: "keyChanged", holds: false };

  let kept = old.size === 0 || (old.size === now.size && same(old.root, now.root));
  if (0 < old.size && old.size < now.size) {
    const [oldRoot, root] = await bothRoots(nodesAt(addresses.checkpoint, now.size), old.size, 0, now.size);
    if (!same(root, now.root)) return { name: "badTiles", holds: false };
    kept = same(oldRoot, old.root);
  }
  if (seq !== undefined) return { name: kept ? "breakKept" : "breakLost", holds: false, values: { seq } };
  if (!kept) return { name: "rewritten", holds: false, values };
  return { name: old.size === now.size ? "unchanged" : "grew", holds: true, values };
}

/**
 * The number of the entry that retires the old key, if the signed log holds one.
 * @param {string} oldKey @param {string} key @param {{checkpoint: string, breaks: BreakAddresses[]}} log
 * @returns {Promise<number | null>}
 */
async function declaredBreak(oldKey, key, log) {
  for (const addresses of log.breaks) {
    const leaf = await getText(addresses.leaf);
    const { kind, facts } = JSON.parse(leaf);
    if (kind !== "log.continued" || facts.old_key !== oldKey) continue;
    const proof = await getProof(addresses, log.checkpoint);
    const checkpoint = await openCheckpoint(proof.note, key);
    if (checkpoint && (await isIncluded(leaf, proof, checkpoint))) return proof.index;
  }
  return null;
}
