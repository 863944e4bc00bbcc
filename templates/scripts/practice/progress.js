/* exported practiceProgress, browserStore */
/* global memory */
// What a reader has achieved in each exercise, and telling whoever wants to know. It touches no part of a page.

// A store keeps one record for each exercise's key. `watch` reports those that were changed from elsewhere.
function browserStore() {
  const PREFIX = "bayesquiz-practice-";
  return {
    load: (key) => memory(PREFIX + key).load(),
    save: (key, record) => memory(PREFIX + key).save(record),
    watch(changed) {
      addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed(key.slice(PREFIX.length)));
    },
  };
}

function practiceProgress(store = browserStore()) {
  // `variant`, `entries` and `checked` are the work in hand. `opened` lists the variants whose solution was seen, and
  // `mistakes` the variants in which each named mistake was made.
  // `hasSlipped` says that an answer to these numbers was wrong, and `slips` on how many sets of numbers one was.
  const untouched = () => ({
    variant: 0, entries: {}, checked: [], hasSlipped: false,
    solved: false, mastered: false, slips: 0, opened: [], mistakes: {},
  });
  // Also held here, for a store that cannot keep them.
  const records = new Map();
  const listeners = [];
  const including = (list, item) => [...new Set([...list, item])];

  function of(key) {
    if (!records.has(key)) records.set(key, { ...untouched(), ...store.load(key) });
    return records.get(key);
  }

  function update(key, change, { isReset = false } = {}) {
    records.set(key, { ...of(key), ...change });
    store.save(key, of(key));
    listeners.forEach((listener) => listener(key, { isFromElsewhere: false, isReset }));
  }

  store.watch?.((key) => {
    records.delete(key);
    listeners.forEach((listener) => listener(key, { isFromElsewhere: true }));
  });

  return {
    of,
    update,
    onChange: (listener) => listeners.push(listener),
    countSolved: (keys) => keys.filter((key) => of(key).solved).length,
    reset: (key) => update(key, untouched(), { isReset: true }),
    solutionOpened: (key) => update(key, { opened: including(of(key).opened, of(key).variant) }),
    slipMade(key) {
      if (!of(key).hasSlipped) update(key, { hasSlipped: true, mastered: false, slips: of(key).slips + 1 });
    },
    mistakeMade(key, name) {
      const { mistakes, variant } = of(key);
      const earlier = Object.hasOwn(mistakes, name) ? mistakes[name] : [];
      update(key, { mistakes: { ...mistakes, [name]: including(earlier, variant) } });
    },
    // Every blank is right. Says whether that counts: it does not on numbers whose solution has been seen.
    // It is mastery if nothing was wrong on the way.
    allRight(key) {
      const counts = !of(key).opened.includes(of(key).variant);
      if (counts) update(key, { solved: true, mastered: !of(key).hasSlipped });
      return counts;
    },
    // Empty boxes, on this one of `count` variants. A reader who has seen every solution may start again from memory.
    startAfresh(key, variant, count) {
      const { opened } = of(key);
      const hasSlipped = of(key).hasSlipped && variant === of(key).variant && count > 1;
      update(key, { variant, entries: {}, checked: [], hasSlipped, opened: opened.length < count ? opened : [] });
    },
  };
}
