// Moves a card to the group that was chosen for it, and keeps the menus' words the same as the groups' names.
document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) {
    const group = document.querySelector(`[data-group="${target.value}"]`);
    group.hidden = false;
    group.querySelector("ul").append(target.closest("li"));
  } else if (target.matches(".word")) {
    const number = target.closest(".group").dataset.group;
    for (const option of document.querySelectorAll(`option[value="${number}"]`)) option.textContent = target.value;
  }
});
