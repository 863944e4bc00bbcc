/* exported draftsOf, tabMemory */
/* global memory */
// Where a sheet's answers wait in the browser, and who gets them back.

// Kept with the tab's history entry: a reload finds it, but the next person to follow the link does not.
function tabMemory(name) {
  return {
    load: () => history.state?.[name],
    save(value) {
      try {
        history.replaceState({ ...history.state, [name]: value }, "");
      } catch {
        // The reader is asked again after a reload, and loses nothing.
      }
    },
  };
}

// A named student's sheet has one draft. Several students may work one coded copy at one computer, so there each
// visit starts a draft of its own, and earlier ones come back only to someone who claims them.
function draftsOf(sheetKey, isCoded) {
  const tab = tabMemory(sheetKey);
  // Where storage is refused, drafts still last as long as the page.
  const unstored = new Map();
  const newKey = () => (isCoded ? `${sheetKey} ${Math.random()}` : sheetKey);
  const spelling = (who = "") => who.normalize("NFKC").replace(/\s/g, "").toLowerCase().replace(/^0+(?=\d)/, "");
  const load = (key) => unstored.get(key) ?? memory(key).load();
  let current = tab.load() ?? newKey();
  tab.save(current);

  function storedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(sheetKey));
    } catch {
      return [];
    }
  }

  // Other drafts that hold an answer and this id, or no id if it is empty. The newest is first.
  function signedBy(id) {
    return [...new Set([...storedKeys(), ...unstored.keys()])]
      .filter((key) => key !== current)
      .map((key) => {
        const { who, changed = 0, ...answers } = load(key);
        return { key, who, changed, answers };
      })
      .filter(({ who, answers }) => spelling(who) === spelling(id) && Object.values(answers).some(Boolean))
      .sort((one, other) => other.changed - one.changed);
  }

  return {
    signedBy,
    key: () => current,
    load: () => load(current),
    save(entries) {
      const draft = { ...entries, changed: Date.now() };
      const isStored = memory(current).save(draft);
      if (isStored) unstored.delete(current);
      else unstored.set(current, draft);
      return isStored;
    },
    remove(key) {
      unstored.delete(key);
      memory(key).remove();
    },
    startAnother() {
      current = newKey();
      tab.save(current);
    },
  };
}
