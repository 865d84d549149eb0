// Which tab this is, and which others are open.

const LOCK = "fastloop-editor-tab:";
/** A reloaded page lets go of its lock at once. A tab that was duplicated never does. */
const PATIENCE_MILLISECONDS = 700;

/** What a deed gives, or nothing where the browser refuses it. */
export function attempt(deed) {
  try {
    return deed();
  } catch {
    return undefined;
  }
}

/** It lasts through this tab's reloads. */
export const session = {
  get: (name) => attempt(() => sessionStorage.getItem(`fastloop-editor-${name}`)) ?? undefined,
  set: (name, value) => attempt(() => sessionStorage.setItem(`fastloop-editor-${name}`, value)),
};

/** Each load of the page has a new one. */
export const tab = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36).padStart(13, "0");
/** What this tab was called before a reload. */
export const formerTab = session.get("tab");
session.set("tab", tab);

/**
 * Each tab holds a lock while it lives. A page that came by plain HTTP has no locks, and takes all others for closed:
 * their drafts are then offered twice, and none is lost.
 * @returns {Promise<Set<string>>}
 */
export async function openTabs() {
  try {
    await new Promise((held, refused) =>
      navigator.locks.request(LOCK + tab, () => new Promise(() => held())).catch(refused),
    );
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    await navigator.locks.request(LOCK + formerTab, { signal }, () => {}).catch(() => {});
    const names = (await navigator.locks.query()).held.map((lock) => lock.name);
    return new Set(names.filter((name) => name.startsWith(LOCK)).map((name) => name.slice(LOCK.length)));
  } catch {
    return new Set([tab]);
  }
}
