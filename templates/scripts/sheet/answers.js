/* exported sheetAnswers */
/* global entryRemarker, entriesOf, fillEntries, nextOnEnter */
// The answers on a marked sheet: how each will be read, how many there are, and the line that `grade` reads.
// It knows no key, and nothing of where answers are kept or sent.

function sheetAnswers(root, about, tables) {
  const element = (id) => root.querySelector(`#${id}`);
  const boxes = [...root.querySelectorAll("input[data-kind]")];
  const remark = entryRemarker(tables);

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

  function fill(entries) {
    fillEntries(root, entries);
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

  // Whether a coded copy has its student's id. If not, the student is taken to the box for it and told why.
  function isSigned(refusal, action) {
    if (work().who?.trim() !== "") return true;
    element("signing").textContent = `${refusal} Type your student id here, then ${action} again.`;
    element("signing").classList.add("warning");
    element("status").textContent = `${refusal} Type your student id at the top of the sheet first.`;
    element("who").focus({ preventScroll: true });
    element("who").scrollIntoView({ block: "center" });
    return false;
  }

  // An empty text withdraws the caution.
  function caution(text) {
    const line = element("caution");
    // One that arises in the middle of the work floats over the page, since the top is out of sight by then.
    if (text && !line.textContent) line.classList.add("floating");
    if (line.textContent !== text) line.textContent = text;
  }

  const pauses = new Map();
  root.addEventListener("input", ({ target }) => {
    summarise();
    // Half a fraction is not yet a mistake, so a remark waits for a pause in the typing.
    clearTimeout(pauses.get(target));
    if (target.dataset.kind) pauses.set(target, setTimeout(annotate, 600, target));
  });
  nextOnEnter(root);
  return { fill, asText, isSigned, caution };
}
