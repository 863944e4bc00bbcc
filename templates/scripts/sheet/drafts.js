/* exported draftsOf, tabMemory */
/* global memory, browserDatabase */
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
  // localStorage is read and written at once, even as the page closes. The database has a copy that outlasts a login.
  const database = browserDatabase();
  let recovery = Promise.resolve();
  let current = tab.load() ?? newKey();
  tab.save(current);

  function storedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(sheetKey));
    } catch {
      return [];
    }
  }

  const allKeys = () => [...new Set([...storedKeys(), ...unstored.keys()])];

  function store(key, draft) {
    const isStored = memory(key).save(draft);
    if (isStored) unstored.delete(key);
    else unstored.set(key, draft);
    return isStored;
  }

  // Takes back the drafts that localStorage has lost, under whatever is typed meanwhile. Says if there were any.
  async function recovered() {
    const before = new Map(allKeys().map((key) => [key, load(key)]));
    const copies = await database.startingWith(sheetKey);
    const lost = copies.filter(({ key, value }) => value.changed > (before.get(key)?.changed ?? 0));
    for (const { key, value } of lost) {
      const typed = Object.entries(load(key)).filter(([label, text]) => text !== (before.get(key)?.[label] ?? ""));
      store(key, { ...value, ...Object.fromEntries(typed) });
    }
    return lost.length > 0;
  }

  // Other drafts that hold an answer and this id, or no id if it is empty. The newest is first.
  function signedBy(id) {
    return allKeys()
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
    recover: () => (recovery = recovered()),
    canSave: () => memory(current).save(load(current)),
    save(entries) {
      const key = current;
      const isStored = store(key, { ...entries, changed: Date.now() });
      // Not before the copy has been read, or a first keystroke would replace it.
      recovery.then(() => database.save(key, load(key)));
      return isStored;
    },
    remove(key) {
      unstored.delete(key);
      memory(key).remove();
      recovery.then(() => database.remove(key));
    },
    startAnother() {
      current = newKey();
      tab.save(current);
    },
  };
}
