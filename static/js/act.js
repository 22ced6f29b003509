// The action panel folds a list again once something in it has been tapped. Arrow keys, whose
// clicks have no count, leave it open.

document.addEventListener("click", ({ target, detail }) => {
  if (!detail || !target.matches('.act :is(.offer, .pick) > [type="radio"]')) return;
  const toggle = target.closest("fieldset").querySelector(":scope > .unfold > input");
  if (toggle) toggle.checked = false;
});
