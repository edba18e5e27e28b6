// Signed checkpoints, RFC 6962 proofs and hash tiles, on WebCrypto. See docs/ledger-format.md.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{origin: string, size: number, root: Bytes}} Checkpoint */
/** @typedef {(start: number, end: number) => Promise<Bytes>} NodeSource The hash over a node's leaves. */

const HASH_SIZE = 32;
const TILE_WIDTH = 256;

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {Bytes} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Bytes} left @param {Bytes} right */
export const same = (left, right) => hex(left) === hex(right);

/** @param {...Iterable<number>} parts */
export async function sha256(...parts) {
  const joined = Uint8Array.from(parts.flatMap((part) => [...part]));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", joined));
}

/** @param {Bytes} left @param {Bytes} right */
const nodeHash = (left, right) => sha256([1], left, right);

/** Where a node's right child starts. @param {number} start @param {number} end */
function middleOf(start, end) {
  let width = 1;
  while (width * 2 < end - start) width *= 2;
  return start + width;
}

/**
 * @param {string} note
 * @param {string} verifierKey
 * @returns {Promise<Checkpoint | null>} Null unless that key signed it.
 */
export async function openCheckpoint(note, verifierKey) {
  const key = /^([^+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(verifierKey);
  const parts = /^((.+)\n(0|[1-9]\d{0,14})\n(.+)\n)\n((?:.+\n)+)$/.exec(note);
  if (!key || !parts || parts[2] !== key[1]) return null;
  const [, text, origin, size, root, signatures] = parts;
  const publicKey = await crypto.subtle.importKey("raw", fromBase64(key[3]).slice(1), "Ed25519", false, ["verify"]);
  const prefix = `— ${origin} `;
  for (const line of signatures.split("\n").filter((line) => line.startsWith(prefix))) {
    const signed = fromBase64(line.slice(prefix.length));
    if (hex(signed.slice(0, 4)) !== key[2]) continue;
    const isValid = await crypto.subtle.verify("Ed25519", publicKey, signed.slice(4), utf8(text));
    return isValid ? { origin, size: Number(size), root: fromBase64(root) } : null;
  }
  return null;
}

/** @param {string} text A `.tlog-proof` file. */
export function parseProof(text) {
  const parts = /^c2sp\.org\/tlog-proof@v1\nindex (\d+)\n((?:\S+\n)*)\n([^]+)$/.exec(text);
  if (!parts) throw new SyntaxError("not a tlog-proof");
  return { index: Number(parts[1]), hashes: parts[2].split("\n").slice(0, -1).map(fromBase64), note: parts[3] };
}

/** @param {string} leaf @param {{index: number, hashes: Bytes[]}} proof @param {Checkpoint} checkpoint */
export async function isIncluded(leaf, { index, hashes }, { size, root }) {
  const siblingIsLeft = [];
  for (let start = 0, end = size; end - start > 1; ) {
    const middle = middleOf(start, end);
    siblingIsLeft.unshift(index >= middle);
    [start, end] = index >= middle ? [middle, end] : [start, middle];
  }
  if (index >= size || hashes.length !== siblingIsLeft.length) return false;
  let reached = await sha256([0], utf8(leaf));
  for (const [step, sibling] of hashes.entries()) {
    if (sibling.length !== HASH_SIZE) return false;
    reached = await (siblingIsLeft[step] ? nodeHash(sibling, reached) : nodeHash(reached, sibling));
  }
  return same(reached, root);
}

/**
 * The hashes that prove a leaf to be in the tree, from the leaf upwards.
 * @param {NodeSource} node @param {number} index @param {number} start @param {number} end
 * @returns {Promise<Bytes[]>}
 */
export async function inclusionHashes(node, index, start, end) {
  if (end - start <= 1) return [];
  const middle = middleOf(start, end);
  if (index < middle) return [...(await inclusionHashes(node, index, start, middle)), await node(middle, end)];
  return [...(await inclusionHashes(node, index, middle, end)), await node(start, middle)];
}

/**
 * The roots at an older size and at the full size, built from the same hashes. If the second is the
 * signed root, the first is what the signed tree began with.
 * @param {NodeSource} node @param {number} oldSize At least 1.
 * @param {number} start @param {number} end
 * @returns {Promise<[Bytes, Bytes]>}
 */
export async function bothRoots(node, oldSize, start, end) {
  if (end === oldSize) {
    const shared = await node(start, end);
    return [shared, shared];
  }
  const middle = middleOf(start, end);
  if (oldSize <= middle) {
    const [old, left] = await bothRoots(node, oldSize, start, middle);
    return [old, await nodeHash(left, await node(middle, end))];
  }
  const left = await node(start, middle);
  const [old, right] = await bothRoots(node, oldSize, middle, end);
  return [await nodeHash(left, old), await nodeHash(left, right)];
}

/** @param {number} level @param {number} number @param {number} width */
function tilePath(level, number, width) {
  const groups = number.toLocaleString("en-US").split(",").map((group) => group.padStart(3, "0"));
  const name = groups.map((group, place) => (place < groups.length - 1 ? `x${group}` : group)).join("/");
  return `tile/${level}/${name}${width < TILE_WIDTH ? `.p/${width}` : ""}`;
}

/**
 * @param {(path: string) => Promise<Bytes>} fetchTile @param {number} size
 * @returns {NodeSource}
 */
export function tiledNodes(fetchTile, size) {
  /** @type {Map<string, Promise<Bytes>>} */
  const tiles = new Map();
  /** @type {NodeSource} */
  const node = async (start, end) => {
    let level = 0;
    while (TILE_WIDTH ** level < end - start) level += 1;
    const leaves = TILE_WIDTH ** level;
    if (leaves !== end - start) {
      const middle = middleOf(start, end);
      return nodeHash(await node(start, middle), await node(middle, end));
    }
    const number = Math.floor(start / leaves / TILE_WIDTH);
    const path = tilePath(level, number, Math.floor(size / leaves) - number * TILE_WIDTH);
    const tile = tiles.get(path) ?? fetchTile(path);
    tiles.set(path, tile);
    const offset = ((start / leaves) % TILE_WIDTH) * HASH_SIZE;
    const hash = (await tile).slice(offset, offset + HASH_SIZE);
    if (hash.length !== HASH_SIZE) throw new RangeError(`${path} is cut short`);
    return hash;
  };
  return node;
}
