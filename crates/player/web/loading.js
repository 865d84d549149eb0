// Runs before the game has arrived, so it stands alone: shows how much has, and says if the rest never will.
{
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#loading progress"));
  const watch = setInterval(() => {
    const parts = document.querySelectorAll('script[type="application/octet-stream"]');
    bar.value = [...parts].reduce((sum, part) => sum + part.textContent.length, 0);
    if (document.readyState !== "complete") return;
    clearInterval(watch);
    if (document.body.classList.contains("arrived")) return;
    bar.hidden = true;
    const message = "The game did not load. Check your connection, and reload the page.";
    /** @type {HTMLElement} */ (document.querySelector("#loading p")).textContent = message;
  }, 100);
  /** @type {HTMLElement} */ (document.getElementById("loading")).hidden = false;
}
