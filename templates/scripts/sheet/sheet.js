/* exported startSheet */
/* global sheetAnswers, entriesOf, fillEntries, draftsOf */
// A marked sheet that keeps its answers in the browser, and saves or copies them for the student to hand in.

// `onLeave` is called when the student gives the computer up to someone else.
function startSheet(root, about, tables, onLeave = () => scrollTo(0, 0)) {
  const element = (id) => root.querySelector(`#${id}`);
  const signature = element("who");
  const drafts = draftsOf(JSON.stringify(["bayesquiz", about.set, about.student, about.sheet]), Boolean(signature));
  const sheet = sheetAnswers(root, about, tables);
  const restore = () => sheet.fill(drafts.load());
  const isSigned = () => sheet.isSigned("Not saved.", "save");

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
    link.href = URL.createObjectURL(new Blob([sheet.asText()], { type: "application/json" }));
    link.download = `answers-${about.file}.json`;
    link.click();
    done(`Hand in ${link.download}, from your downloads. If it is not there, copy your answers instead.`);
  });

  element("copy").addEventListener("click", async () => {
    if (!isSigned()) return;
    const box = element("copied");
    box.hidden = false;
    box.value = sheet.asText();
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

  function warnUnless(isKept) {
    const warning = "Your answers will be lost if you close or reload this page. Save or copy them first, at the bottom.";
    sheet.caution(isKept ? "" : warning);
    return isKept;
  }

  const keep = () => warnUnless(drafts.save(entriesOf(root)));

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

  async function recover() {
    if (!(await drafts.recover())) return;
    restore();
    if (signature) offerUnsigned();
  }

  root.addEventListener("input", () => {
    keep();
    withdrawSaved();
  });
  addEventListener("storage", ({ key }) => {
    // The same sheet in a second tab must not overwrite this one's work with older answers.
    if (key === drafts.key()) restore();
    else if (key === null) recover();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && recover());
  restore();
  warnUnless(drafts.canSave());
  if (signature) offerUnsigned();
  recover();
}
