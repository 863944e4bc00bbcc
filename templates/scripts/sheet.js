/* exported startSheet */
/* global numberReader, entriesOf, fillEntries, nextOnEnter, memory */
// A marked sheet: shows how each entry will be read, keeps it, and hands it in. It knows no key.

function startSheet(root, about, tables) {
  const element = (id) => root.querySelector(`#${id}`);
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
    const isPlain = /^-?\d*\.?\d+$/.test(box.value.trim());
    const read = isPlain ? "" : `Read as ${readings.map(({ value }) => shown(value)).join(" or ")}. `;
    const range = tables.ranges[kind];
    if (!readings.some(({ value }) => inRange(value, range))) return [read + range.message, true];
    const { value, figures } = readings[0];
    const digits = Number(box.closest("[data-digits]").dataset.digits);
    if (kind !== "exact" && figures !== null && figures < digits && value.d !== 1n) {
      return [`${read}Unless that is exact, give ${digits} significant figures.`, false];
    }
    return [read, false];
  }

  function annotate(box) {
    const [said, warning] = remark(box);
    const text = (said && box.closest("td") ? `${box.name}: ${said}` : said).trim();
    const note = element(`note-${box.name}`);
    if (note.textContent !== text) note.textContent = text;
    note.classList.toggle("warning", warning);
    box.setAttribute("aria-invalid", warning);
  }

  // A cell is too narrow for a sentence, so its remarks go in a line under its row.
  function widenRemarks() {
    for (const row of new Set(boxes.map((box) => box.closest("tr")).filter(Boolean))) {
      const below = row.parentElement.insertRow(row.sectionRowIndex + 1);
      below.className = "remarks";
      const cell = below.insertCell();
      cell.colSpan = row.cells.length;
      cell.append(...row.querySelectorAll(".note"));
    }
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
    done(`Hand in ${link.download}, from your downloads. If it is not there, copy your answers instead.`);
  });

  element("copy").addEventListener("click", async () => {
    if (!isSigned()) return;
    const box = element("copied");
    box.hidden = false;
    box.value = asText();
    box.select();
    if (await copiedSelection(box.value)) done("Copied. Paste all of it, unchanged, where your teacher asks.");
    else done("Copy all of the text below, and paste it unchanged where your teacher asks.");
  });

  // Plain http and a course system's frame have no clipboard to write to, but may still copy what is selected.
  async function copiedSelection(text) {
    if (document.execCommand("copy")) return true;
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return false;
    }
  }

  function keep() {
    element("caution").textContent = kept.save(entriesOf(root))
      ? ""
      : "Your answers will be lost if you close or reload this page. Save or copy them first, at the bottom.";
  }

  const pauses = new Map();
  root.addEventListener("input", ({ target }) => {
    keep();
    element("status").textContent = handedIn ? "You have changed an answer. Save or copy again before you hand in." : "";
    element("copied").hidden = true;
    summarise();
    // Half a fraction is not yet a mistake, so a remark waits for a pause in the typing. One made on leaving the box
    // would move the page in the middle of a click.
    clearTimeout(pauses.get(target));
    if (target.dataset.kind) pauses.set(target, setTimeout(annotate, 600, target));
  });
  // The same sheet in a second tab must not overwrite this one's work with older answers.
  addEventListener("storage", (event) => event.key === key && event.newValue && restore());
  widenRemarks();
  nextOnEnter(root);
  restore();
  keep();
}
