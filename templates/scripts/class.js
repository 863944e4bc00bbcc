/* exported startClassPage */
/* global lockerOpener, startSheet, tabMemory, fitWideParts */
// The class page: asks who the student is, and puts their sheet together.

function startClassPage(page, tables) {
  const [door, box, button, refusal, blank] = ["door", "identifier", "open", "refusal", "sheet"].map((id) =>
    document.getElementById(id),
  );
  const unlock = lockerOpener(page);
  // Where storage is refused, a sheet that is put away still has to keep its answers.
  const opened = new Map();
  const whoIsHere = tabMemory(`bayesquiz ${page.salt}`);

  // The twin of `loose_spelling` in grader/roster/directory.py, in capitals.
  function loosely(text) {
    const bare = text.normalize("NFKC").replace(/[\s\u200b-\u200f\u202a-\u202e\u2060]+/g, "");
    return bare.toLowerCase().toUpperCase().replace(/^'?0*([0-9]+)(?:\.0)?$/, "$1");
  }

  // Puts each passage's values into the gaps of its wording, innermost first.
  function worded(values) {
    const [open, next, close] = page.marks;
    const passage = new RegExp(`${open}([^${open}${close}]*)${close}`, "g");
    const html = values.replace(passage, (_, inside) => {
      const [number, ...gaps] = inside.split(next);
      return page.wordings[number].map((piece, at) => piece + (gaps[at] ?? "")).join("");
    });
    return html === values ? html : worded(html);
  }

  async function contentFor(typed) {
    const keyFor = (spelling) => unlock(new TextEncoder().encode(spelling), page.rounds);
    const key = keyFor(loosely(typed)) ?? keyFor(` ${typed.trim()}`);
    if (!key) return null;
    return new Response(new Blob([unlock(key, 1)]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  function assembled({ about, own }) {
    const sheet = document.importNode(blank.content.querySelector("main"), true);
    sheet.querySelectorAll(".own").forEach((place, at) => (place.innerHTML = worded(own[at])));
    sheet.querySelector(".byline").tabIndex = -1;
    startSheet(sheet, about, tables, () => {
      whoIsHere.save("");
      sheet.replaceWith(door);
      box.focus();
    });
    return sheet;
  }

  async function enter(typed) {
    if (!typed.trim()) return box.focus();
    const content = await contentFor(typed);
    refusal.textContent = content ? "" : `There is no sheet for “${typed.trim()}”. Check it, or ask your teacher.`;
    if (!content) return box.focus();
    const { student } = content.about;
    if (!opened.has(student)) opened.set(student, assembled(content));
    whoIsHere.save(typed);
    box.value = "";
    door.replaceWith(opened.get(student));
    fitWideParts();
    return opened.get(student).querySelector(".byline").focus();
  }

  if (!globalThis.DecompressionStream) {
    refusal.textContent = "This browser is too old for this page. Use a newer one, or ask for your sheet as a file.";
    return;
  }
  refusal.textContent = "";
  // Not a form: a sandboxed frame may refuse to submit one.
  button.addEventListener("click", () => enter(box.value));
  box.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && enter(box.value));
  enter(whoIsHere.load() ?? "");
}
