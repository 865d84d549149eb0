// What the editor asks of its page. `src/page.rs` declares each of these.
import { say } from "./messages.js";
import { session } from "./tabs.js";

/** Long enough for a browser to have begun reading a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {import("./storage.js").Storage} */
let storage;
/** @type {import("./uploads.js").Uploads} */
let uploads;

export function connect(ownStorage, ownUploads) {
  storage = ownStorage;
  uploads = ownUploads;
}

export const now = () => performance.now();

export function keep(path, bytes) {
  if (bytes && path.startsWith(storage.drafts)) uploads.keepThoseNamedIn(bytes);
  storage.keep(path, bytes);
}

export const chooseFile = (accepted) => uploads.choose(accepted);

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

export function showLink(fragment, about) {
  const dialog = document.getElementById("share");
  const [field, copy] = [dialog.querySelector("textarea"), document.getElementById("share-copy")];
  field.value = `${location.origin}${location.pathname}#${fragment}`;
  document.getElementById("share-about").textContent = about;
  document.getElementById("share-length").textContent =
    `It is ${field.value.length.toLocaleString("en")} characters long, and nothing is uploaded. ` +
    "Where a message may not be so long, attach the game from File > Download as zip.";
  copy.textContent = "Copy the link";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  };
  dialog.onclose = () => document.querySelector("canvas").focus();
  // Not within the editor's picture, which would take the focus back, and not within the press that asked for it.
  setTimeout(() => dialog.open || dialog.showModal());
}

/** @param {string} name of a file beside this one */
export async function fetchBytes(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function fetchPlayer() {
  try {
    return await fetchBytes("player.wasm");
  } catch {
    say("player", "Nothing was exported, as the player could not be fetched. Check the connection, reload the page and export again.");
  }
}

export async function readClipboard() {
  try {
    return (await navigator.clipboard.readText()).replaceAll("\r\n", "\n");
  } catch {
    say("clipboard", "This browser does not let a menu read the clipboard. Press Ctrl+V instead.");
  }
}

export function noteGame(game, title) {
  session.set("game", game);
  document.title = `${title} – fastloop`;
}

export const lastGame = () => session.get("game");
