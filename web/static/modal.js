// Opens and closes a <dialog>. Safari before 15.4 has none, and there base.css lays the open one over the page.

export function openModal(dialog) {
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
}

export function closeModal(dialog) {
  if (dialog.close) return dialog.close();
  dialog.removeAttribute("open");
  dialog.dispatchEvent(new Event("close"));
}
