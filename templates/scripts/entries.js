/* exported entriesOf, fillEntries, nextOnEnter, focusBlank, memory */
// The boxes and choices of a page, and keeping what is in them across a reload.

function entriesOf(root) {
  const entries = {};
  for (const field of root.querySelectorAll("input[name], textarea[name]")) {
    const ticked = field.type === "checkbox" && entries[field.name] ? `${entries[field.name]}, ` : "";
    if (field.checked || !["radio", "checkbox"].includes(field.type)) entries[field.name] = ticked + field.value;
    else entries[field.name] ??= "";
  }
  return entries;
}

function fillEntries(root, entries) {
  for (const field of root.querySelectorAll("input[name], textarea[name]")) {
    const value = entries[field.name] ?? "";
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value.split(", ").includes(field.value);
    else field.value = value;
  }
}

// Tab goes along a table's rows, but a table is worked down its columns, as its labels run. Enter stops at every blank.
function nextOnEnter(root) {
  const number = (label) => parseInt(label, 10) || 0;
  const labels = Object.keys(entriesOf(root)).sort(
    (one, other) => number(one) - number(other) || one.length - other.length || (one < other ? -1 : 1),
  );
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input[name]")) return;
    // Or the key would start a new line in a written answer that comes next.
    event.preventDefault();
    const following = labels[labels.indexOf(event.target.name) + 1];
    if (following) focusBlank(root, following);
  });
}

function focusBlank(root, label) {
  (root.querySelector(`[name="${label}"]:checked`) ?? root.querySelector(`[name="${label}"]`)).focus();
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
    remove() {
      try {
        localStorage.removeItem(key);
      } catch {
        // Then nothing was stored.
      }
    },
  };
}
