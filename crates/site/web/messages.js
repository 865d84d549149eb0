// Lines above the editor. They show even when it cannot.

const lines = new Map();

/**
 * Replaces the line about the same `topic`.
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => void>} buttons
 */
export function say(topic, text, buttons = { Close: () => unsay(topic) }) {
  if (lines.get(topic)?.firstChild.textContent === text) return;
  unsay(topic);
  const line = document.createElement("div");
  line.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [textContent, deed] of Object.entries(buttons)) {
    const onclick = () => {
      deed();
      document.querySelector("canvas").focus();
    };
    line.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  lines.set(topic, line);
  document.getElementById("messages").append(line);
}

/** @param {string} topic */
export function unsay(topic) {
  lines.get(topic)?.remove();
  lines.delete(topic);
}
