/* global KINDS */
// Answers that name several options by their letters: all that apply, and a ranking.

const optionsOf = (box) => [...box.closest(".part").querySelector(".options").children];
const wordsOf = (option) => option.querySelector("span")?.textContent ?? "";

// A ranking that names its options in words, with letters in their place. Any other entry stays as it is.
function inLetters(text, { tables, box }) {
  const plain = (words) => words.toLowerCase().trim().replace(/\s+/g, " ").replace(/\.+$/, "");
  const words = optionsOf(box).map((option) => plain(wordsOf(option)));
  const letterOf = (piece) => words.includes(plain(piece)) && String.fromCharCode(65 + words.indexOf(plain(piece)));
  const tries = tables.betweenTexts.map((between) => text.split(new RegExp(between)).map(letterOf));
  const isLetters = [...text.replace(new RegExp(tables.between, "gi"), "").toUpperCase()].every((each) => words[each.charCodeAt(0) - 65] !== undefined);
  return (!isLetters && tries.find((letters) => letters.every(Boolean))?.join()) || text;
}

function optionLetters(text, { tables, box }, needsAll) {
  const count = optionsOf(box).length;
  const offered = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, count)];
  const letters = [...text.replace(new RegExp(tables.between, "gi"), "").toUpperCase()];
  const refuse = (message) => new Error(message.replace("{}", offered.at(-1)));
  const areOffered = letters.length && letters.every((each) => offered.includes(each));
  if (!areOffered || new Set(letters).size < letters.length) throw refuse(tables.notLetters);
  if (needsAll && letters.length < count) throw refuse(tables.notAll);
  return letters;
}

KINDS.select = {
  read(text, tools) {
    const value = optionLetters(text, tools, false).sort();
    return { value, shown: value.join(", ") };
  },
  share(ticked, { letters, count }) {
    const right = ticked.filter((each) => letters.includes(each)).length;
    return Math.max(0, right / letters.length - (ticked.length - right) / (count - letters.length || 1));
  },
  shows: (ticked, { letters }, key) =>
    letters.length === 1
      ? ticked.includes(letters[0]) && !key.letters.includes(letters[0])
      : String(ticked) === String(letters),
};

KINDS.order = {
  read(typed, tools) {
    const value = optionLetters(inLetters(typed, tools), tools, true);
    const withSigns = optionsOf(tools.box).map(wordsOf).filter((words) => /[<>]/.test(words));
    const text = withSigns.reduce((rest, words) => rest.replaceAll(words, ""), typed);
    const isRising = text.includes("<") && !text.includes(">");
    return { value, isRising, hasSigns: /[<>]/.test(text), shown: value.join(isRising ? " < " : ", then ") };
  },
  meanings({ value, isRising, hasSigns }, { isBySize }) {
    const backwards = [...value].reverse();
    if (isBySize && isRising) return [backwards, value];
    return hasSigns ? [value, backwards] : [value];
  },
  share(ranked, { letters }) {
    const places = letters.map((each) => ranked.indexOf(each));
    const pairs = places.flatMap((place, at) => places.slice(at + 1).map((later) => Math.sign(later - place)));
    return Math.max(0, pairs.reduce((sum, each) => sum + each) / pairs.length);
  },
};
