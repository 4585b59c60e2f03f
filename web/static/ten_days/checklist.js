// Keeps the choices on a checklist through a reload, or a visit to another page, until they are sent.

export function keepChoices(form) {
  const key = `choices ${location.pathname}`;
  const choices = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  // By wording, since "card:3" is another question once a card has been inserted.
  const wording = (field) => field.closest(".question").querySelector("b").textContent;
  const save = (kept) => sessionStorage.setItem(key, JSON.stringify(kept));

  for (const field of form.querySelectorAll(".question input")) {
    if (field.value !== choices[wording(field)]) continue;
    field.checked = true;
    field.closest(".question details")?.setAttribute("open", "");
  }
  form.addEventListener("change", ({ target }) => {
    choices[wording(target)] = target.value;
    save(choices);
  });
  // "Don't know" outlasts sending, or the next tap would accept the tick that was just declined.
  form.addEventListener("sent", () => {
    save(Object.fromEntries(Object.entries(choices).filter(([, choice]) => choice === "")));
  });
}
