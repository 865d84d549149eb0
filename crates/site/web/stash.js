// Changes that the database has not confirmed when a page closes. It may never finish them, but localStorage is
// written at once. The next page to open takes them over.
import { attempt, tab } from "./tabs.js";

const PREFIX = "fastloop-editor-unsent:";
/** Browsers give a site about five million characters. */
const MOST_BYTES = 3 << 20;

const encode = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/**
 * Replaces this tab's stash. Gives whether it holds the changes.
 * @param {import("./database.js").Change[]} changes
 */
export function stash(changes) {
  const fits = changes.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0) <= MOST_BYTES;
  const written = attempt(() => {
    if (changes.length === 0) localStorage.removeItem(PREFIX + tab);
    else if (fits) localStorage.setItem(PREFIX + tab, JSON.stringify(changes.map(({ bytes, ...rest }) => ({ ...rest, bytes: bytes && encode(bytes) }))));
    return fits;
  });
  return written || changes.length === 0;
}

/**
 * Removes those of closed tabs, and gives their changes.
 * @param {Set<string>} openTabs
 * @returns {import("./database.js").Change[]}
 */
export function takeStashes(openTabs) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const left = keys.filter((key) => key.startsWith(PREFIX) && !openTabs.has(key.slice(PREFIX.length)));
  return left.flatMap((key) => {
    const read = () => JSON.parse(localStorage.getItem(key)).map((it) => ({ ...it, bytes: it.bytes === undefined ? undefined : decode(it.bytes) }));
    const changes = attempt(read) ?? [];
    localStorage.removeItem(key);
    return changes;
  });
}
