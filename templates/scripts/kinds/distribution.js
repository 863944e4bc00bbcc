/* global KINDS, severalNumbers */
// Reading a distribution's name and parameters, by the grader's tables.

KINDS.distribution = {
  // For each slot, what is stated there and its number as typed. Null unless each is filled just once.
  inSlots(items, slots, patterns) {
    const filled = [];
    for (const [at, whole] of items.entries()) {
      let [place, name, item] = [at, slots[at]?.[0], whole];
      const keyword = whole.match(patterns.keyword);
      if (keyword) {
        const word = keyword[1].replace(new RegExp(patterns.unspoken, "g"), "").toLowerCase();
        place = slots.findIndex(([, keywords]) => Object.hasOwn(keywords, word));
        [name, item] = [slots[place]?.[1][word], keyword[2]];
      }
      if (!name || !item || filled[place]) return null;
      const root = name === "variance" ? "sd" : slots[place][0] === "scale" && !keyword && name;
      const squared = root && item.match(patterns.squared);
      filled[place] = squared ? [root, squared[1]] : [name, item];
    }
    const stated = slots.map(([name, , usual], at) => filled[at] ?? [name, usual]);
    return stated.every(([, number]) => number) ? stated : null;
  },

  rewordings(text, tables) {
    const withSd = text.replace(new RegExp(tables.tauAsSd, "g"), "sd");
    return [...(withSd === text ? [] : [withSd]), ...this.inOtherWays(text, tables, tables.otherWays)];
  },

  doubtfulRewordings(text, tables) {
    const [plain, other] = [[], tables.doubtfulRewrites].map((rewrites) => severalNumbers.rewritten(text, { ...tables, rewrites }));
    return [...(other === plain ? [] : [other]), ...this.inOtherWays(text, tables, tables.doubtfulWays)];
  },

  inOtherWays(text, tables, ways) {
    const [family, items] = this.familyAndItems(text, tables);
    if (items.length !== tables.slots[family].length || items.some((item) => item.match(tables.patterns.keyword))) return [];
    return (ways[family] ?? []).map((way) => `${family}; ${way.replace(/\$(\d)/g, (_, place) => items[place - 1])}`);
  },

  refusal: (message, detail) => new Error(message.replace("{}", () => detail)),

  familyAndItems(text, tables) {
    const [{ patterns, messages, names }, refuse] = [tables, this.refusal];
    const plain = severalNumbers.rewritten(text, { ...tables, rewrites: [] });
    if (tables.subjects.some((subject) => new RegExp(subject, "i").test(plain))) throw refuse(messages.subject);
    const named = severalNumbers.rewritten(text, tables).match(patterns.named);
    if (!named) throw refuse(messages.unnamed);
    const [word, inside] = [named[1].trim(), severalNumbers.unbracketed(named[2])];
    if (!Object.hasOwn(names, word.toLowerCase())) throw refuse(messages.unknown, [...word].slice(0, 40).join(""));
    const family = names[word.toLowerCase()];
    return [family, tables.slots[family].length === 1 ? [inside] : severalNumbers.split(inside, tables)];
  },

  statedParameters(text, tables) {
    const [{ patterns, messages }, refuse] = [tables, this.refusal];
    const [family, items] = this.familyAndItems(text, tables);
    const slots = tables.slots[family];
    if (!slots.length && items.length === 1) throw refuse(messages.parameters, `${family}(a, b, ...)`);
    const stated = slots.length ? this.inSlots(items, slots, patterns) : items.map((item) => ["", item]);
    if (!stated) throw refuse(messages.parameters, `${family}(${slots.map(([name]) => name).join(", ")})`);
    return [family, stated];
  },

  read(text, { reader, tables }) {
    const [family, stated] = this.statedParameters(text, tables);
    const numbers = stated.map(([, number]) => reader.readings(number, false));
    const shown = stated.map(([name], at) => (name && `${name} = `) + severalNumbers.shown(numbers[at]));
    const form = [family, ...(tables.slots[family].length ? stated.map(([name]) => name) : [stated.length])].join(" ");
    return { form, numbers, shown: `${family}(${shown.join(", ")})` };
  },
};
