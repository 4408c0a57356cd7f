// Gives each code block a button that copies it. The labels come from this script's own element.
const labels = document.getElementById("code:copy")?.dataset;
const copy = labels?.copy || "Copy";
const copied = labels?.copied || "Copied";

/** @param {HTMLPreElement} block */
function addButton(block) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "copy-button";
  button.textContent = copy;
  button.setAttribute("aria-live", "polite");

  let reset = 0;
  button.addEventListener("click", async () => {
    // Without its last line break, a pasted command waits for Enter.
    const code = (block.textContent ?? "").replace(/\n$/, "");
    try {
      await navigator.clipboard.writeText(code);
    } catch {
      // The browser refused, so leave the code selected for the reader's own shortcut.
      getSelection()?.selectAllChildren(block);
      return;
    }
    button.textContent = copied;
    clearTimeout(reset);
    reset = setTimeout(() => (button.textContent = copy), 2000);
  });

  // The button stands outside the block, so that it does not scroll away with the code.
  const frame = document.createElement("div");
  frame.className = "copyable";
  block.replaceWith(frame);
  frame.append(block, button);
}

// Only pages served over HTTPS, or from localhost, have a clipboard.
if (navigator.clipboard) {
  for (const block of document.querySelectorAll("pre")) addButton(block);
}
