// Runs before the game has arrived, so it stands alone: shows how much has, and says if the rest does not come.
{
  /** A page is not told that its connection has broken. */
  const PATIENCE_MS = 10_000;
  const panel = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const [words, bar] = /** @type {[HTMLElement, HTMLProgressElement]} */ ([...panel.children]);
  let grewAt = performance.now();
  const watch = setInterval(() => {
    const parts = document.querySelectorAll('script[type="application/octet-stream"]');
    const length = [...parts].reduce((sum, part) => sum + part.textContent.length, 0);
    if (length > bar.value) grewAt = performance.now();
    bar.value = length;
    const hasArrived = document.body.classList.contains("arrived");
    const isStuck = !hasArrived && (document.readyState === "complete" || performance.now() - grewAt > PATIENCE_MS);
    const message = isStuck ? "The game has stopped loading. Check your connection, and reload the page." : "Loading…";
    if (words.textContent !== message) words.textContent = message;
    if (hasArrived) clearInterval(watch);
  }, 100);
  panel.hidden = false;
}
