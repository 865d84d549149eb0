// Keeps the editor's files, which are all in its memory, in step with the database and with other tabs.
import { Database, isOfAGame } from "./database.js";
import { stash, takeStashes } from "./stash.js";
import { formerTab, openTabs, tab } from "./tabs.js";

/** @typedef {import("./database.js").Change} Change */

/**
 * @typedef {object} Listener
 * @property {(path: string, bytes?: Uint8Array) => void} receive of a file that has come, changed or gone
 * @property {(kind?: "full" | "refused") => void} trouble with no kind, it is over
 * @property {(path: string) => void} keptAside
 */

const RETRY_MILLISECONDS = 5000;
/** The editor's own draft, in a tab's folder. Any other there was left by a tab that closed. */
const OWN_DRAFT = "draft-1.json";

const isDraft = (path) => path.startsWith("/drafts/");

export class Storage {
  drafts = `/drafts/${tab}/`;
  /** @type {Database | undefined} */
  #database;
  #channel = new BroadcastChannel("fastloop-editor");
  /** @type {Listener | undefined} */
  #listener;
  /** The files, until there is a listener to take them. @type {Map<string, Uint8Array>} */
  #early = new Map();
  /** Of each stored file, as this tab knows it. @type {Map<string, string>} */
  #versions = new Map();
  /** Until the database has confirmed them. @type {Map<string, Change>} */
  #waiting = new Map();
  #count = 0;
  #isSending = false;
  #isStashed = false;
  #hasAskedToLast = false;
  #timer;
  /** @type {"full" | "refused" | undefined} */
  #trouble;

  get isStored() {
    return this.#waiting.size === 0;
  }

  /**
   * Gives whether this tab's draft from before a reload is back. It never fails: the editor can do without storage.
   * @param {boolean} wantsDrafts
   */
  async open(wantsDrafts) {
    const open = await openTabs();
    try {
      this.#database = await Database.open();
      this.#channel.onmessage = ({ data: paths }) => this.#refresh(paths).catch((error) => this.#fail(error));
      for (const file of await this.#database.readAll()) this.#learn(file.path, file);
    } catch (error) {
      this.#database = undefined;
      this.#fail(error);
    }
    for (const change of takeStashes(open)) this.#takeOver(change);
    this.#dropUploads(open);
    const resumesDraft = wantsDrafts && this.#adoptDrafts(open);
    this.prepareToLeave();
    return resumesDraft;
  }

  /** @param {Listener} listener */
  attach(listener) {
    this.#listener = listener;
    for (const [path, bytes] of this.#early) this.#receive(path, bytes);
    this.#early.clear();
    listener.trouble(this.#trouble);
    this.#sendSoon(0);
  }

  /** With no bytes, the file is gone. Changes made in one go are stored all together or not at all. */
  keep(path, bytes) {
    const earlier = this.#waiting.get(path);
    const replaces = earlier ? [...earlier.replaces, earlier.version] : [this.#versions.get(path)];
    const version = `${tab}-${this.#count++}`;
    this.#waiting.set(path, { path, bytes, version, replaces: isOfAGame(path) ? replaces : [] });
    this.#sendSoon(0);
  }

  /** Gives whether the page can close with no work lost. */
  prepareToLeave() {
    const changes = [...this.#waiting.values()];
    this.#isStashed = true;
    const isStashed = stash(changes);
    const isWork = ({ path, bytes }) => bytes && (isOfAGame(path) || isDraft(path));
    return !changes.some(isWork) || (isStashed && !this.#trouble);
  }

  #receive(path, bytes) {
    if (!this.#listener) return void (bytes ? this.#early.set(path, bytes) : this.#early.delete(path));
    try {
      this.#listener.receive(path, bytes);
    } catch (error) {
      // Two tabs have made a file and a folder of one name. The other files must still come.
      console.error(path, error);
    }
  }

  #learn(path, file) {
    this.#versions.set(path, file?.version);
    this.#receive(path, file?.bytes);
  }

  /** A file with a change waiting is left, for the database to tell that the two clash. */
  async #refresh(paths) {
    const files = await this.#database.read(paths);
    paths.forEach((path, at) => this.#waiting.has(path) || this.#learn(path, files[at]));
  }

  /** @param {Change} change */
  #takeOver(change) {
    if (this.#versions.get(change.path) === change.version) return;
    this.#waiting.set(change.path, change);
    this.#receive(change.path, change.bytes);
  }

  #earlyFiles(folder) {
    return [...this.#early].filter(([path]) => path.startsWith(folder));
  }

  #put(path, bytes) {
    this.keep(path, bytes);
    this.#receive(path, bytes);
  }

  /** Moves this tab's own from before a reload into its folder, or else those of all closed tabs. */
  #adoptDrafts(open) {
    const left = this.#earlyFiles("/drafts/").filter(([path]) => !open.has(path.split("/")[2]));
    const own = left.filter(([path]) => path === `/drafts/${formerTab}/${OWN_DRAFT}`);
    (own.length > 0 ? own : left).forEach(([path, bytes], at) => {
      this.#put(`${this.drafts}left-${at}.json`, bytes);
      this.#put(path, undefined);
    });
    return own.length > 0;
  }

  /** They are stored only for the sake of drafts that name them. */
  #dropUploads(open) {
    const uploads = this.#earlyFiles("/uploads/");
    const drafts = uploads.length > 0 ? this.#earlyFiles("/drafts/").map(([, it]) => new TextDecoder().decode(it)) : [];
    for (const [path] of uploads) {
      const batch = path.split("/")[2];
      const isWanted = open.has(batch.split("-")[0]) || drafts.some((draft) => draft.includes(`/uploads/${batch}/`));
      if (!isWanted) this.#put(path, undefined);
    }
  }

  #sendSoon(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds > 0) this.#timer = setTimeout(() => this.#send(), milliseconds);
    else queueMicrotask(() => this.#send());
  }

  async #send() {
    if (this.#isSending || !this.#listener || !this.#database) return;
    this.#isSending = true;
    try {
      // Deleting a game must make room even while the other changes do not fit.
      if (this.#trouble) await this.#write([...this.#waiting.values()].filter((it) => !it.bytes && isOfAGame(it.path)));
      while (!this.isStored) await this.#write([...this.#waiting.values()]);
      this.#trouble = undefined;
      this.#listener.trouble();
    } catch (error) {
      this.#fail(error);
      this.#sendSoon(RETRY_MILLISECONDS);
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {Change[]} changes */
  async #write(changes) {
    const late = await this.#database.write(changes);
    for (const change of changes) {
      if (!late.has(change)) this.#versions.set(change.path, change.bytes && change.version);
      if (this.#waiting.get(change.path) === change) this.#waiting.delete(change.path);
    }
    // What is stashed must not outlive what has replaced it.
    if (this.#isStashed) {
      stash([...this.#waiting.values()]);
      this.#isStashed = !this.isStored;
    }
    const asides = [...late.values()].filter(Boolean);
    const paths = changes.filter(({ path, bytes }) => !(bytes && isDraft(path))).map(({ path }) => path);
    if (paths.length > 0) this.#channel.postMessage([...paths, ...asides]);
    if (late.size > 0) await this.#refresh([...[...late.keys()].map(({ path }) => path), ...asides]);
    asides.forEach(this.#listener.keptAside);
    if (paths.some(isOfAGame)) this.#askToLast();
  }

  /** Otherwise a browser that is short of room may clear the site's data unasked. */
  #askToLast() {
    if (!this.#hasAskedToLast) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToLast = true;
  }

  #fail(error) {
    this.#trouble = error?.name === "QuotaExceededError" ? "full" : "refused";
    this.#listener?.trouble(this.#trouble);
  }
}
