/* exported KINDS, judgeStructured */
/* global firstBand */
// The kinds whose answer is more than one number or one option. Each one's script adds itself to KINDS, with:
//   read(text, {reader, tables, box})  gives {shown, value}, or for a compound answer {shown, form, numbers}, where
//                                      each number is a list of readings. It throws an Error that says why it cannot.
//   share(value, target)               from 0 to 1, unless the answer is compound.
//   shows(value, mistake, key)         optional: whether the answer is the one that a named mistake stands for.
//   isCoarse(value, key), whyUnsure(value, key)   optional: as `is_coarse` and `why_unsure` in the kind's Python.
//   meanings(read, key)                optional: the values that an entry may mean, the likeliest first.
//   rewordings(text, tables)           optional: as `rewordings` in the kind's Python.
//   doubtfulRewordings(text, tables)   optional: as `doubtful_rewordings` there.
//   placed(labels, names)              if `read` gives `labels`: as `placed` in item_labels.py.
// `tables` is the kind's `script_tables()`, and a target is what its `for_script` gives.

const KINDS = {};

const PASSING = ["right", "carried"];

function judgeWhole(kind, { targets }, read) {
  const [key, shows] = [targets[0][3], kind.shows ?? ((answer, mistake) => kind.share(answer, mistake) === 1)];
  const [value, ...others] = kind.meanings?.(read, key) ?? [read.value];
  const share = kind.share(value, key);
  if (share === 1) return { verdict: "right" };
  if (others.some((other) => kind.share(other, key) === 1)) {
    return { verdict: "review", unreadable: kind.tables.twoWays };
  }
  const made = targets.find(([verdict, , , target]) => verdict === "mistake" && shows(value, target, key));
  if (!made && kind.isCoarse?.(value, key)) return { verdict: "coarse" };
  const unreadable = !made && kind.whyUnsure?.(value, key);
  if (unreadable) return { verdict: "review", unreadable };
  return { verdict: made ? "mistake" : "wrong", mistake: made?.[2], isPartly: share > 0 };
}

function judgeItems(reader, kind, { forms, misfit, names }, { form, numbers, labels }) {
  const { items = [], mistakes = [] } = forms[form] ?? {};
  const [order, free] = labels ? kind.placed(labels, names) : [[...numbers.keys()], []];
  const bestReading = (item, place) =>
    numbers[order[item]]
      .map(({ value, figures }) => [firstBand(reader, items[place] ?? [], value, figures === null), value])
      .reduce((best, each) => (each[0][1] > best[0][1] ? each : best));
  const judged = numbers.map((_, at) => bestReading(at, at));
  const gains = (item, place) => bestReading(item, place)[0][1] > Math.max(judged[item][0][1], judged[place][0][1]);
  const mayLose = free.some((place) => judged[place][0][1]) && kind.areOutOfSequence(free.map((at) => labels[order[at]]));
  if (mayLose || free.some((item) => free.some((place) => gains(item, place)))) {
    return { verdict: "review", unreadable: kind.tables.unplaced };
  }
  const verdicts = judged.map(([[verdict]]) => verdict);
  if (verdicts.every((verdict) => PASSING.includes(verdict))) return { verdict: "right" };
  const fits = (bands, at) => firstBand(reader, bands, judged[at][1], true)[0] !== "wrong";
  const made = mistakes.find(([, , , bands]) => bands.every(fits));
  if (made) return { verdict: "mistake", mistake: made[2] };
  if (!items.length && misfit) return { verdict: "review", unreadable: misfit };
  if (!verdicts.includes("wrong")) return { verdict: "coarse" };
  return { verdict: "wrong", isPartly: verdicts.some((verdict) => verdict !== "wrong") };
}

// On a self-check page, as the grader would judge it if the earlier answers were right.
function judgeStructured(reader, blank, box, entry) {
  const kind = KINDS[blank.kind];
  const written = judgeText(reader, blank, box, entry);
  if (written.shown === undefined || written.verdict === "right") return written;
  const bestOf = (texts = [], first = []) => {
    const judged = [...first, ...texts.map((text) => judgeText(reader, blank, box, text))];
    return judged.find(({ verdict }) => verdict === "right") ?? judged.find(({ verdict }) => verdict === "coarse");
  };
  const best = bestOf(kind.rewordings?.(entry, kind.tables), [written]);
  const isDoubtful = !best && bestOf(kind.doubtfulRewordings?.(entry, kind.tables));
  return isDoubtful ? { verdict: "review", unreadable: kind.tables.doubtful } : (best ?? written);
}

function judgeText(reader, blank, box, entry) {
  const kind = KINDS[blank.kind];
  let read;
  try {
    read = kind.read(entry, { reader, tables: kind.tables, box });
  } catch (error) {
    return { verdict: "review", unreadable: error.message };
  }
  return { ...(blank.forms ? judgeItems(reader, kind, blank, read) : judgeWhole(kind, blank, read)), shown: read.shown };
}
