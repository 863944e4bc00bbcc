/* exported startSheet */
/* global numberReader, entriesOf, fillEntries, nextOnEnter, memory */
// A marked sheet: shows how each entry will be read, keeps it, and hands it in. It knows no key.

function startSheet(about, tables) {
  const root = document.querySelector("main");
  const element = (id) => document.getElementById(id);
  const key = JSON.stringify(["bayesquiz", about.set, about.student, about.sheet]);
  const kept = memory(key);
  const boxes = [...root.querySelectorAll("input[data-kind]")];
  let reader = null;
  try {
    reader = numberReader(tables);
  } catch {
    // An old browser loses the remarks, but can still hand in.
  }

  function shown({ n, d }) {
    if (d === 1n) return String(n);
    const rounded = Number(n) / Number(d);
    const short = String(Number(rounded.toPrecision(12)));
    if (10n ** 12n % d === 0n) return short;
    return `${String(d).length < 8 ? `${n}/${d} ` : ""}≈ ${rounded.toPrecision(6)}`;
  }

  function inRange(value, range) {
    if (!range) return true;
    const against = (end) => reader.compare(value, reader.parse(end));
    return against(range.least) >= 0 && (range.greatest === null || against(range.greatest) <= 0);
  }

  // What to say under a box, and whether it is a warning.
  function remark(box) {
    const { kind } = box.dataset;
    if (!reader || reader.isBlank(box.value)) return ["", false];
    let readings;
    try {
      readings = reader.readings(box.value, kind === "odds");
    } catch (error) {
      return [error.message, true];
    }
    const read = `Read as ${readings.map(({ value }) => shown(value)).join(" or ")}.`;
    const range = tables.ranges[kind];
    if (!readings.some(({ value }) => inRange(value, range))) return [`${read} ${range.message}`, true];
    const { value, figures } = readings[0];
    const digits = Number(box.closest("[data-digits]").dataset.digits);
    if (kind !== "exact" && figures !== null && figures < digits && value.d !== 1n) {
      return [`${read} Unless that is exact, give ${digits} significant figures.`, false];
    }
    return [read, false];
  }

  function annotate(box) {
    const [text, warning] = remark(box);
    const note = element(`note-${box.name}`);
    if (note.textContent !== text) note.textContent = text;
    note.classList.toggle("warning", warning);
    box.setAttribute("aria-invalid", warning);
  }

  function work() {
    const { who, ...answers } = entriesOf(root);
    return { who, answers };
  }

  function summarise() {
    const answers = Object.entries(work().answers);
    const empty = answers.filter(([, text]) => !text.trim()).map(([label]) => label);
    const doubtful = boxes.filter((box) => remark(box)[1]).map((box) => box.name);
    element("progress").textContent =
      `${answers.length - empty.length} of ${answers.length} answered.` +
      (empty.length && empty.length <= 8 ? ` Still empty: ${empty.join(", ")}.` : "") +
      (doubtful.length ? ` Look again at ${doubtful.join(", ")}.` : "");
  }

  function restore() {
    fillEntries(root, kept.load());
    boxes.forEach(annotate);
    summarise();
  }

  // Plain ASCII survives any form, editor or encoding on its way back.
  function asText() {
    const { who, answers } = work();
    const { set, student, sheet } = about;
    const saved = new Date().toISOString();
    const json = JSON.stringify({ bayesquiz: 1, set, student, name: who?.trim(), sheet, saved, answers });
    return json.replace(/[^ -~]|[<>&]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  }

  function isSigned() {
    if (work().who?.trim() !== "") return true;
    element("status").textContent = "Type your student id at the top of the sheet first.";
    element("who").focus();
    return false;
  }

  let handedIn = false;
  function done(message) {
    handedIn = true;
    element("status").textContent = message;
  }

  element("save").addEventListener("click", () => {
    if (!isSigned()) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([asText()], { type: "application/json" }));
    link.download = `answers-${about.file}.json`;
    link.click();
    done(`Look for ${link.download} in your downloads, and hand that file in.`);
  });

  element("copy").addEventListener("click", async () => {
    if (!isSigned()) return;
    const box = element("copied");
    box.hidden = false;
    box.value = asText();
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      done("Copied. Paste all of it, unchanged, where your teacher asks.");
    } catch {
      done("Copy all of the text below, and paste it unchanged where your teacher asks.");
    }
  });

  let pause;
  root.addEventListener("input", ({ target }) => {
    const notes = [];
    if (!kept.save(entriesOf(root))) notes.push("This browser will not keep your answers if you close the page.");
    if (handedIn) notes.push("You have changed an answer. Save or copy again before you hand in.");
    element("status").textContent = notes.join(" ");
    element("copied").hidden = true;
    summarise();
    // Half a fraction is not yet a mistake, so a remark waits for a pause in the typing.
    clearTimeout(pause);
    if (target.dataset.kind) pause = setTimeout(() => annotate(target), 600);
  });
  root.addEventListener("change", ({ target }) => target.dataset.kind && annotate(target));
  // The same sheet in a second tab must not overwrite this one's work with older answers.
  addEventListener("storage", (event) => event.key === key && restore());
  nextOnEnter(root);
  restore();
}
