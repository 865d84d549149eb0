// Starts the editor, and tells it what happens to its page.
import loadEditor, { Site, nextSamples, sampleRate } from "./editor.js";
import { say, unsay } from "./messages.js";
import { connect, fetchBytes, lastGame } from "./page.js";
import { playSound } from "./sound.js";
import { Storage } from "./storage.js";
import { session } from "./tabs.js";
import { Uploads } from "./uploads.js";

const TROUBLES = {
  full:
    "This browser's storage is full, so your latest changes will be lost when this page closes. " +
    "Download the game, then make room by deleting games in File > Open.",
  refused:
    "This browser does not let the page keep anything, so your work will be lost when it closes. " +
    "Download the game before you leave, or allow this site to store data.",
};

/** What follows `#`, if that is a shared game. */
const link = () => (/(^#|&)(game|frame)=/.test(location.hash) ? location.hash.slice(1) : null);

export async function start() {
  const storage = new Storage();
  const [, library, resumesDraft] = await Promise.all([
    loadEditor({ module_or_path: new URL("editor_bg.wasm", import.meta.url) }),
    fetchBytes("library.zip"),
    // A link's game is what was asked for, so drafts wait for another visit.
    storage.open(!link()),
  ]);
  const site = new Site(storage.drafts);
  const uploads = new Uploads(storage, site);
  connect(storage, uploads);
  storage.attach({
    receive: (path, bytes) => site.receive(path, bytes),
    trouble: (kind) =>
      kind ? say("storage", TROUBLES[kind], { "Download the game": () => site.downloadZip() }) : unsay("storage"),
    keptAside: (path) =>
      say(path, `Another tab saved the same file at the same moment. This tab's version is kept as ${path}.`),
  });

  const canvas = document.querySelector("canvas");
  hearFailures(canvas);
  await site.start(canvas, library, lastGame(), resumesDraft);
  canvas.focus();
  hearLinks(site);
  hearLeaving(site, storage);
  takeEditorsKeys();
  uploads.hearDrops();
  playSound(sampleRate(), nextSamples);
  window.fastloop = { status: () => ({ ...JSON.parse(site.status()), isStored: storage.isStored }) };
}

function hearLinks(site) {
  const follow = () => {
    if (!link()) return;
    site.followLink(link());
    // The game is now among the user's own. A reload should find their changes, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
  };
  addEventListener("hashchange", follow);
  follow();
}

function hearLeaving(site, storage) {
  const isSafe = () => {
    site.keepAll();
    return storage.prepareToLeave();
  };
  addEventListener("beforeunload", (event) => isSafe() || event.preventDefault());
  addEventListener("pagehide", isSafe);
  // A phone closes a hidden page without a word.
  document.addEventListener("visibilitychange", () => document.hidden && isSafe());
}

function hearFailures(canvas) {
  const buttons = {
    Reload: () => location.reload(),
    // A game that stops the editor as it opens must not keep the user from all others.
    "Reload with the tutorial": () => {
      session.set("game", "");
      session.set("tab", "");
      location.reload();
    },
  };
  const stop = (why) => say("stopped", `${why} Reload the page to go on from where you were.`, buttons);
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      stop("The editor has run out of memory, or met a fault of its own.");
    }
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser has taken away the editor's picture."));
}

/** Otherwise F5 would reload the page, and Ctrl+F search it. Ctrl+R and F12 stay the browser's. */
function takeEditorsKeys() {
  const take = (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isTyping = event.target.tagName !== "CANVAS";
    const isEditors =
      /^F([1-9]|1[01])$/.test(event.key) ||
      (isCommand && (/^[adfgmyz]$/i.test(event.key) || /^Digit[1-7]$/.test(event.code))) ||
      (event.altKey && !isTyping);
    if (isEditors && !event.target.closest("dialog")) event.preventDefault();
  };
  addEventListener("keydown", take, { capture: true });
}
