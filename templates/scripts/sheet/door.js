/* exported sheetDoor */
/* global decrypter, fitWideParts */
// Asks who the student is, and puts their sheet together from the encrypted sheets of the class.

// `start(sheet, about, leave)` brings a sheet to life; it calls `leave` to have the question asked again.
// `onChange` is given the identifier that was typed to open a sheet, and an empty one when the sheet is left.
function sheetDoor(page, start, onChange) {
  const [door, box, button, refusal, blank] = ["door", "identifier", "open", "refusal", "sheet"].map((id) =>
    document.getElementById(id),
  );
  const decrypt = decrypter(page);
  // Where storage is refused, a sheet that is put away still has to keep its answers.
  const opened = new Map();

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

  const keyFor = (spelling) => decrypt(new TextEncoder().encode(spelling), page.rounds);
  const keyOfIdentifier = (text) => keyFor(loosely(text)) ?? keyFor(` ${text.trim()}`);

  function assembled({ about, own }) {
    const sheet = document.importNode(blank.content.querySelector("main"), true);
    sheet.querySelectorAll(".own").forEach((place, at) => {
      if (own[at]) place.innerHTML = worded(own[at]);
      else place.closest(".exercise").remove();
    });
    sheet.querySelector(".byline").tabIndex = -1;
    start(sheet, about, () => {
      onChange("");
      sheet.replaceWith(door);
      door.hidden = false;
      box.focus();
    });
    return sheet;
  }

  // Shows the sheet that this key opens, and gives it; null without a key.
  async function open(key) {
    if (!key) return null;
    const inflated = new Blob([decrypt(key, 1)]).stream().pipeThrough(new DecompressionStream("deflate"));
    const content = await new Response(inflated).json();
    const { student } = content.about;
    if (opened.has(student)) opened.get(student).dispatchEvent(new Event("reopened"));
    else opened.set(student, assembled(content));
    const sheet = opened.get(student);
    door.replaceWith(sheet);
    fitWideParts();
    sheet.querySelector(".byline").focus();
    return sheet;
  }

  async function enter() {
    const typed = box.value.trim();
    if (!typed) return box.focus();
    const sheet = await open(keyOfIdentifier(typed));
    refusal.textContent = sheet ? "" : `There is no sheet for “${typed}”. Check it, or ask your teacher.`;
    if (!sheet) return box.focus();
    box.value = "";
    return onChange(typed);
  }

  if (!globalThis.DecompressionStream) {
    refusal.textContent = "This browser is too old for this page. Use a newer one, or ask for your sheet as a file.";
    return null;
  }
  refusal.textContent = "";
  // Not a form: a sandboxed frame may refuse to submit one.
  button.addEventListener("click", enter);
  box.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && enter());
  return {
    openByIdentifier: (text) => open(text && keyOfIdentifier(text)),
    // The twin of `_logins` in exercises/formats/lms/scorm.py.
    openByLogin: (login) => open(keyFor(`\n${login.toLowerCase().toUpperCase()}`)),
    ask() {
      door.hidden = false;
      box.focus();
    },
  };
}
