// Any control with `aria-keyshortcuts` answers to that key: a field takes the focus, and anything else is clicked.
const TYPING = "input:not([type=checkbox]), textarea, select";

function controlFor(key) {
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  return controls.find((control) => control.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase());
}

function whileTyping(event) {
  const field = event.target;
  if (event.key === "Escape" && !field.closest("dialog")) field.blur();
  if (event.key === "Enter" && field.matches("textarea") && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    field.form.requestSubmit();
  }
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not settle one item after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  // For a moment after a dialog closes, the focus is still inside it.
  const focused = event.target.closest("dialog:not([open])") ? document.body : event.target;
  if (focused.matches(TYPING)) return whileTyping(event);
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && focused.matches("a, button, summary")) return;
  if (event.key.startsWith("Arrow") && focused.matches("[tabindex]")) return;
  const control = controlFor(event.key);
  if (!control) return;
  event.preventDefault();
  if (!control.matches(TYPING)) return control.click();
  control.focus();
  control.select();
});

// The next item comes so soon that the second click of a double click would land on its buttons.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
