/* exported severalNumbers */
/* global KINDS */
// Reading several numbers from one line, by the grader's tables: lists and intervals.

const severalNumbers = {
  rewritten(text, { longest, tooLong, typography, rewrites }) {
    if ([...text].length > longest) throw new Error(tooLong);
    return [...typography, ...rewrites].reduce((done, [from, to]) => done.replace(new RegExp(from, "gi"), to), text);
  },

  // How many brackets are open after each character.
  depths(text) {
    let depth = 0;
    return text.split("").map((character) => (depth += "([{".includes(character) - ")]}".includes(character)));
  },

  unbracketed(whole) {
    let text = whole.trim();
    while (/^[([{].*[)\]}]$/.test(text) && this.depths(text).slice(0, -1).every(Boolean)) text = text.slice(1, -1).trim();
    return text;
  },

  split(text, { separators: { spaced, gap } }) {
    const depths = this.depths(text);
    for (const separator of text.includes(".") ? [";", ",", gap] : [";", spaced, gap, ","]) {
      const cuts = [...text.matchAll(new RegExp(separator, "g"))].map(({ index }) => index).filter((at) => !depths[at]);
      const items = [-1, ...cuts].map((start, at) => text.slice(start + 1, cuts[at]).trim());
      if (cuts.length) return items.at(-1) ? items : items.slice(0, -1);
    }
    return [text];
  },

  // One item's readings, in words.
  shown(readings) {
    const inWords = ({ value: { n, d }, figures }) => {
      if (d === 1n) return String(n);
      return figures === null && d < 10n ** 7n ? `${n}/${d}` : String(Number((Number(n) / Number(d)).toPrecision(12)));
    };
    return readings.map(inWords).join(" or ");
  },
};

KINDS.list = {
  // A list's items or a matrix's, row by row.
  cells(text, tables) {
    const inside = severalNumbers.unbracketed(text);
    const items = severalNumbers.split(inside, tables);
    const hasBareRows = inside !== text && inside.includes(";");
    const isRow = (item) => severalNumbers.unbracketed(item) !== item || (hasBareRows && item.match(tables.shapes.row));
    const rows = items.map((item) => severalNumbers.split(severalNumbers.unbracketed(item), tables));
    return items.every(isRow) && rows.every(({ length }) => length > 1 && length === rows[0].length) ? rows.flat() : items;
  },

  items(typed, tables) {
    const text = severalNumbers.rewritten(typed, tables);
    const isGroup = (part) => part && severalNumbers.unbracketed(part) !== part && this.cells(part, tables).length > 1;
    const [, above, divisor] = text.match(tables.shapes.divided) ?? [];
    if (isGroup(above)) return this.cells(above, tables).map((cell) => `(${cell})/${divisor}`);
    const [, factor, after] = text.match(tables.shapes.multiplied) ?? [];
    return isGroup(after) ? this.cells(after, tables).map((cell) => `(${factor})*(${cell})`) : this.cells(text, tables);
  },

  read(text, { reader, tables }) {
    const items = this.items(text, tables);
    const numbers = items.map((item) => reader.readings(item, false));
    const count = `${numbers.length} number${numbers.length === 1 ? "" : "s"}`;
    const labels = items.map((item) => this.labelOf(item, tables.patterns));
    const shown = numbers.map((readings, at) => [...labels[at], severalNumbers.shown(readings)].join(" "));
    return { form: String(numbers.length), numbers, labels, shown: `${count}: ${shown.join("; ")}` };
  },

  labelOf(item, { label, arithmetic, word }) {
    const before = item.toLowerCase().match(label)?.[1] ?? "";
    return before.replace(new RegExp(arithmetic, "g"), " ").match(new RegExp(word, "g")) ?? [];
  },

  // For each place, the item that belongs there; and the places that labelled items have only by their order.
  placed(labels, names) {
    const begins = (short, long) => short === long || (short.length >= 3 && long.startsWith(short));
    const usual = (word) => (Object.hasOwn(this.tables.synonyms, word) ? this.tables.synonyms[word] : word);
    const areAlike = (one, other) => begins(usual(one), usual(other)) || begins(usual(other), usual(one));
    const wanted = labels.map((label) => {
      const shared = names.map((name) => label.filter((a) => name.some((b) => areAlike(a, b))).length);
      const most = names.length === labels.length ? Math.max(...shared) : 0;
      return most && shared.indexOf(most) === shared.lastIndexOf(most) ? shared.indexOf(most) : -1;
    });
    const places = [...labels.keys()];
    const named = places.map((place) => (wanted.indexOf(place) === wanted.lastIndexOf(place) ? wanted.indexOf(place) : -1));
    const others = places.filter((at) => !named.includes(at));
    const free = others.some((at) => labels[at].length) ? places.filter((place) => named[place] < 0) : [];
    return [named.map((at) => (at < 0 ? others.shift() : at)), free];
  },

  areOutOfSequence(labels) {
    const falls = (ranks) => ranks.some((rank, at) => rank < ranks[at - 1]);
    const numbers = labels.map((label) => label.join(" ").match(/\d+/g));
    if (numbers.every(Boolean)) return falls(numbers.map((found) => Number(found.at(-1))));
    const letters = labels.filter((label) => label.at(-1)?.length === 1).map((label) => label.at(-1).codePointAt(0));
    const isARun = new Set(letters).size === labels.length && Math.max(...letters) - Math.min(...letters) === labels.length - 1;
    return isARun && falls(letters);
  },
};

KINDS.interval = {
  read(typed, { reader, tables }) {
    const text = severalNumbers.unbracketed(severalNumbers.rewritten(typed, tables));
    const isCentred = text.includes("±");
    const items = isCentred ? text.split("±") : severalNumbers.split(text, tables);
    if (items.length !== 2) throw new Error(tables.notTwo);
    const numbers = items.map((item) => reader.readings(item, false));
    if (!isCentred) numbers.sort(([one], [other]) => reader.compare(one.value, other.value));
    const shown = numbers.map(severalNumbers.shown).join(isCentred ? " ± " : " to ");
    return { form: isCentred ? "centred" : "ends", numbers, shown };
  },
};
