/* exported holdStill, keepHeight */
// Changing a page without moving what the reader is touching.

// Makes the change, then scrolls by as much as it moved the control.
function holdStill(control, change) {
  const top = () => control.getBoundingClientRect().top;
  const before = top();
  change();
  if (Math.abs(top() - before) >= 1) scrollBy(0, top() - before);
}

// What stands below this part stays where it is, even if the part is emptied.
function keepHeight(part) {
  part.style.minHeight = `${part.getBoundingClientRect().height}px`;
}
