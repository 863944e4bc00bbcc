/* exported entriesOf, fillEntries, nextOnEnter, memory */
// The boxes and choices of a page, and keeping what is in them across a reload.

function entriesOf(root) {
  const entries = {};
  for (const field of root.querySelectorAll("input[name], textarea[name]")) {
    if (field.type !== "radio" || field.checked) entries[field.name] = field.value;
    else entries[field.name] ??= "";
  }
  return entries;
}

function fillEntries(root, entries) {
  for (const field of root.querySelectorAll("input[name], textarea[name]")) {
    const value = entries[field.name] ?? "";
    if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
  }
}

// Tab goes along a table's rows, but a table is worked down its columns, as its labels run.
function nextOnEnter(root) {
  const place = (box) => [parseInt(box.name, 10), box.name.length];
  const boxes = [...root.querySelectorAll("input[data-kind]")].sort((one, other) => {
    const [first, second] = [place(one), place(other)];
    return first[0] - second[0] || first[1] - second[1] || (one.name < other.name ? -1 : 1);
  });
  boxes.forEach((box, index) => {
    box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) boxes[index + 1]?.focus();
    });
  });
}

// A browser may refuse storage, as in a private window. The page must still work there.
function memory(key) {
  return {
    load() {
      try {
        return JSON.parse(localStorage.getItem(key)) ?? {};
      } catch {
        return {};
      }
    },
    save(data) {
      try {
        localStorage.setItem(key, JSON.stringify(data));
        return true;
      } catch {
        return false;
      }
    },
  };
}
