/* exported startSheet */
/* global entryRemarker, entriesOf, fillEntries, nextOnEnter, draftsOf */
// A marked sheet: shows how each entry will be read, keeps it, and hands it in. It knows no key.

// `onLeave` is called when the student gives the computer up to someone else.
function startSheet(root, about, tables, onLeave = () => scrollTo(0, 0)) {
  const element = (id) => root.querySelector(`#${id}`);
  const signature = element("who");
  const drafts = draftsOf(JSON.stringify(["bayesquiz", about.set, about.student, about.sheet]), Boolean(signature));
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

  function restore() {
    fillEntries(root, drafts.load());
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
    element("signing").textContent = "Not saved. Type your student id here, then save again.";
    element("signing").classList.add("warning");
    element("status").textContent = "Not saved. Type your student id at the top of the sheet first.";
    signature.focus({ preventScroll: true });
    signature.scrollIntoView({ block: "center" });
    return false;
  }

  let handedIn = false;
  function done(message) {
    handedIn = true;
    element("status").textContent = message;
    element("leaving").hidden = false;
    element("status").scrollIntoView({ block: "nearest" });
  }

  function withdrawSaved() {
    element("status").textContent = handedIn ? "You have changed an answer. Save or copy again before you hand in." : "";
    element("copied").value = "";
    element("copied").hidden = element("leaving").hidden = true;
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
    const isKept = drafts.save(entriesOf(root));
    const caution = element("caution");
    // A refusal in the middle of the work floats over the page, since the top is out of sight by then.
    if (!isKept && !caution.textContent) caution.classList.add("floating");
    caution.textContent = isKept
      ? ""
      : "Your answers will be lost if you close or reload this page. Save or copy them first, at the bottom.";
    return isKept;
  }

  // Earlier answers go only into empty boxes, so nothing typed since is lost.
  function bringBack(earlier) {
    const entries = entriesOf(root);
    for (const { answers } of earlier) for (const label in answers) entries[label] ||= answers[label];
    fillEntries(root, entries);
    const isKept = keep();
    restore();
    withdrawSaved();
    return isKept;
  }

  function offerUnsigned() {
    const buttons = drafts.signedBy("").map((draft) => {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      const when = new Date(draft.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      button.textContent = `Bring back my answers${draft.changed ? ` of ${when}` : ""}`;
      button.addEventListener("click", () => {
        if (bringBack([draft])) drafts.remove(draft.key);
        button.disabled = true;
      });
      return button;
    });
    element("unsigned").hidden = !buttons.length;
    element("unsigned").lastElementChild.replaceChildren(...buttons);
  }

  const invitation = element("signing")?.textContent;
  function saySigning(text) {
    element("signing").textContent = text;
    element("signing").classList.remove("warning");
  }

  function leave() {
    drafts.startAnother();
    handedIn = false;
    withdrawSaved();
    restore();
    if (signature) {
      saySigning(invitation);
      offerUnsigned();
    }
    onLeave();
  }

  element("switch")?.addEventListener("click", leave);
  element("forget").addEventListener("click", () => {
    const earlier = signature ? drafts.signedBy(signature.value) : [];
    for (const key of [drafts.key(), ...earlier.map((draft) => draft.key)]) drafts.remove(key);
    leave();
  });
  // Only a finished id is looked up: on the way to 421, a student types a classmate's 42.
  signature?.addEventListener("change", () => {
    const earlier = signature.value.trim() ? drafts.signedBy(signature.value) : [];
    if (earlier.length) bringBack(earlier);
    saySigning(earlier.length ? "Your earlier answers are back." : invitation);
  });

  const pauses = new Map();
  root.addEventListener("input", ({ target }) => {
    keep();
    withdrawSaved();
    summarise();
    // Half a fraction is not yet a mistake, so a remark waits for a pause in the typing.
    clearTimeout(pauses.get(target));
    if (target.dataset.kind) pauses.set(target, setTimeout(annotate, 600, target));
  });
  // The same sheet in a second tab must not overwrite this one's work with older answers.
  addEventListener("storage", ({ key }) => key === drafts.key() && restore());
  nextOnEnter(root);
  restore();
  keep();
  if (signature) offerUnsigned();
}
