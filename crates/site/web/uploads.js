// Files that the user chooses or drops. Each lot gets a folder among the editor's files, from where it copies them.
import { say } from "./messages.js";
import { tab } from "./tabs.js";

/** The same as a zip file may unpack to. */
const MOST_BYTES = 256 << 20;
const MOST_FILES = 10_000;

/** @typedef {[name: string, file: File]} Named */

/**
 * Adds a dropped file, or the files in a dropped folder. It stops once there are too many.
 * @param {FileSystemEntry} entry
 * @param {Named[]} files
 */
async function collect(entry, files) {
  if (entry.isFile) return void files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
  const reader = entry.createReader();
  for (let entries; (entries = await new Promise(reader.readEntries.bind(reader))).length > 0; ) {
    for (const inner of entries) {
      if (files.length > MOST_FILES) return;
      if (!inner.name.startsWith(".")) await collect(inner, files);
    }
  }
}

export class Uploads {
  #storage;
  #site;
  #count = 0;
  /** The files of each lot that is not stored, by its folder. @type {Map<string, [string, Uint8Array][]>} */
  #unstored = new Map();

  constructor(storage, site) {
    this.#storage = storage;
    this.#site = site;
  }

  /** Gives the path of the first. The others are beside it. */
  async choose(accept) {
    const field = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
    await new Promise((resolve) => {
      field.onchange = field.oncancel = resolve;
      field.click();
    });
    return (await this.#take(async () => [...field.files].map((file) => [file.name, file])))[0];
  }

  hearDrops() {
    const hear = async (event) => {
      event.preventDefault();
      // They can be asked for only during the event.
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      const paths = await this.#take(async () => {
        const files = [];
        for (const [entry, file] of dropped) entry ? await collect(entry, files) : files.push([file.name, file]);
        return files;
      });
      this.#site.dropFiles(paths);
    };
    addEventListener("drop", hear, { capture: true });
    addEventListener("dragover", (event) => event.preventDefault());
  }

  /** The draft of a game that has no folder yet names the files that were brought into it, and holds no copy. */
  keepThoseNamedIn(draft) {
    if (this.#unstored.size === 0) return;
    const text = new TextDecoder().decode(draft);
    for (const [folder, files] of this.#unstored) {
      if (!text.includes(folder)) continue;
      for (const [path, bytes] of files) this.#storage.keep(path, bytes);
      this.#unstored.delete(folder);
    }
  }

  /**
   * Gives the paths of the files and folders at the top of the lot.
   * @param {() => Promise<Named[]>} list
   */
  async #take(list) {
    const folder = `/uploads/${tab}-${this.#count++}/`;
    try {
      const named = await list();
      if (named.length > MOST_FILES || named.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
        say("upload", `That is more than the ${MOST_BYTES >> 20} MiB or ${MOST_FILES} files that can be brought in at once.`);
        return [];
      }
      const files = [];
      for (const [name, file] of named) files.push([folder + name, new Uint8Array(await file.arrayBuffer())]);
      for (const [path, bytes] of files) this.#site.receive(path, bytes);
      this.#unstored.set(folder, files);
      return [...new Set(named.map(([name]) => folder + name.split("/")[0]))];
    } catch (error) {
      say("upload", `That could not be read: ${error.message}`);
      return [];
    }
  }
}
