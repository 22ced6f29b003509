// A line of the ending is ticked while it goes to anyone. Its box takes everyone off it, or back on.

// Before the totals are fetched, which listen on the form.
document.addEventListener("input", ({ target }) => {
  const line = target.closest("[data-line]");
  const whole = line?.querySelector("[data-whole-line]");
  if (!whole) return;
  const heroes = [...line.querySelectorAll(".pill input")];
  if (target === whole) {
    const proposed = heroes.filter((box) => box.defaultChecked);
    for (const box of heroes) box.checked = whole.checked && (box.defaultChecked || !proposed.length);
  } else {
    whole.checked = heroes.some((box) => box.checked);
  }
}, true);
