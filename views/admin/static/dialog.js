// A dialog gives the focus back when it closes, but Chromium then forgets what was selected in a textarea.

/** @type {WeakMap<HTMLDialogElement, () => void>} */
const waysBack = new WeakMap();

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  if (dialog.open) return;
  const area = document.activeElement;
  if (area instanceof HTMLTextAreaElement) {
    const { selectionStart, selectionEnd } = area;
    waysBack.set(dialog, () => area.setSelectionRange(selectionStart, selectionEnd));
    dialog.addEventListener("close", () => dialog.open || closeDialog(dialog), { once: true });
  }
  dialog.showModal();
}

/** @param {HTMLDialogElement} dialog */
export function closeDialog(dialog) {
  dialog.close();
  waysBack.get(dialog)?.();
  waysBack.delete(dialog);
}
