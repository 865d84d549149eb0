// Saved values, in the browser's storage.

const SAVE_VERSION = 1;

/** They go by the title, as a host may move the page at each upload. Tabs that play one game share them. */
class Saves {
  #key = `fastloop:${settings.title || location.pathname}`;
  /** @type {Map<string, string>} What is saved, or would be if the browser let it. */
  #values = new Map();
  /** @type {Map<string, string>} As the game last had them. Only what it changes is written. */
  #seen = new Map();
  /** @type {string | null} What the storage held when it was last read or written. */
  #text = null;
  #isStale = false;
  #hasStorage = settings.saved.length > 0;
  #machine;

  /** @param {Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    // A page that the browser has put to sleep misses `storage`.
    for (const kind of ["storage", "pageshow", "focus"]) addEventListener(kind, () => (this.#isStale = true));
  }

  /** Call as a run starts. */
  load() {
    this.#read();
    this.#seen.clear();
    this.#give();
  }

  /** Call before frames are run. The game then builds on what another tab has saved, and does not undo it. */
  catchUp() {
    if (this.#isStale && this.#read()) this.#give();
    this.#isStale = false;
  }

  /** Call after frames are run. */
  store() {
    const changed = settings.saved.filter((value) => this.#see(value));
    if (changed.length === 0) return;
    const hasNews = this.#read();
    changed.forEach(({ name }) => this.#values.set(name, /** @type {string} */ (this.#seen.get(name))));
    if (hasNews) this.#give();
    this.#write();
  }

  /** Sets each of the game's values that differs from the saved one. */
  #give() {
    for (const value of settings.saved) {
      const text = this.#values.get(value.name);
      if (text !== undefined && text !== this.#seen.get(value.name)) {
        this.#machine.send(new TextEncoder().encode(text));
        this.#machine.calls.set_saved(value.number);
      }
      this.#see(value);
    }
  }

  /**
   * Notes what the game now has, and gives whether that is new.
   * @param {{number: number, name: string}} value
   */
  #see({ number, name }) {
    if (!this.#machine.calls.saved(number)) return false;
    const before = this.#seen.get(name);
    return this.#seen.set(name, this.#machine.text()).get(name) !== before;
  }

  /** Gives whether the storage has changed. */
  #read() {
    if (!this.#hasStorage) return false;
    try {
      const text = localStorage.getItem(this.#key);
      if (text === this.#text) return false;
      const { version, values } = text === null ? { version: SAVE_VERSION, values: {} } : JSON.parse(text);
      if (version !== SAVE_VERSION) throw new TypeError(`the saves are of version ${version}`);
      this.#values = new Map(Object.entries(values));
      this.#text = text;
      return true;
    } catch (error) {
      this.#giveUp(error);
      return false;
    }
  }

  #write() {
    if (!this.#hasStorage) return;
    const text = JSON.stringify({ version: SAVE_VERSION, values: Object.fromEntries(this.#values) });
    try {
      localStorage.setItem(this.#key, text);
      this.#text = text;
    } catch (error) {
      this.#giveUp(error);
    }
  }

  /** What could not be read is never replaced. @param {unknown} error */
  #giveUp(error) {
    console.warn(error);
    this.#hasStorage = false;
    let why = "the saved game is damaged, or is of a newer version";
    if (error instanceof DOMException) {
      why = error.name === "QuotaExceededError" ? "the browser's storage is full" : "the browser does not allow it here";
    }
    note(`Progress cannot be saved, as ${why}. It lasts until you leave this page.`);
  }
}
