/* exported startScormPage */
/* global scormSession, scormAttempt, sheetDoor, sheetAnswers, entriesOf */
// The class page as an activity in a course system: it opens the sheet of whoever is logged in, and hands it in.

async function startScormPage(page, tables) {
  const session = scormSession();
  const state = session?.load();
  if (!state) {
    const refusal = document.getElementById("refusal");
    if (session) refusal.textContent = "The course system did not give your saved answers back whole. Tell your teacher.";
    document.querySelectorAll("#door > p:not(#refusal)").forEach((line) => line.remove());
    return;
  }
  const attempt = scormAttempt(session, state);
  const sheets = [];
  const start = (root, about, leave) =>
    sheets.push(scormSheet({ root, about, tables, attempt, leave, closed: whyClosed(session, state) }));
  const door = sheetDoor(page, start, attempt.rememberIdentifier);
  if (!door) return;
  addEventListener("pagehide", () => {
    sheets.forEach((sheet) => sheet.saveChanges());
    session.finish();
  });
  document.addEventListener("visibilitychange", () => sheets.forEach((sheet) => sheet.saveChanges()));

  document.getElementById("door").hidden = true;
  // The roster's own login is certain. A login that only looks like someone's id or email may be put right.
  const own = await door.openByLogin(session.learner);
  own?.querySelector(".switch").remove();
  if (!(own || (await door.openByIdentifier(state.identifier)) || (await door.openByIdentifier(session.learner)))) {
    door.ask();
  }
}

// Empty while answers may be changed.
function whyClosed(session, { handedIn }) {
  if (!session.isReadOnly) return "";
  if (handedIn) return handedInNotice(handedIn);
  if (session.isCompleted) return "This attempt is closed, so answers cannot be changed.";
  return "This view saves nothing. To answer, leave it and enter the activity.";
}

function handedInNotice(time) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return `Handed in on ${when}. These answers can no longer be changed.`;
}

function scormSheet({ root, about, tables, attempt, leave, closed }) {
  const [PAUSE, RETRY] = [1000, 15000];
  // Well within the number of fields that a course system's server takes in one request.
  const LONGEST = 60000;
  const element = (id) => root.querySelector(`#${id}`);
  const sheet = sheetAnswers(root, about, tables);
  const isTooLong = () => sheet.asText().length > LONGEST;
  let [isChanged, isBackedUp, latestSave, timer] = [false, false, null, null];

  function freeze(isFrozen) {
    for (const field of root.querySelectorAll("[name]")) field[field.type === "radio" ? "disabled" : "readOnly"] = isFrozen;
    for (const button of root.querySelectorAll("button")) button.disabled = isFrozen;
  }

  function close(notice) {
    freeze(true);
    element("standing").textContent = element("status").textContent = notice;
    element("unfinished").hidden = element("choices").hidden = true;
    root.querySelector(".switch")?.toggleAttribute("hidden", true);
    sheet.caution("");
  }

  function whyNotSaved() {
    if (isTooLong()) return "Your answers are too long for the course system. Shorten what you wrote.";
    const advice = isBackedUp
      ? "This browser has kept them: check your connection, or log in again and reopen the activity here."
      : "Check your connection. If you have to log in again, copy them down first.";
    return `The course system did not take your latest answers. ${advice}`;
  }

  function saveAfter(delay) {
    isChanged = true;
    clearTimeout(timer);
    timer = setTimeout(saveChanges, delay);
  }

  async function saveChanges() {
    if (!isChanged) return;
    isChanged = false;
    const save = (latestSave = isTooLong() ? false : attempt.saveDraft(about, entriesOf(root), sheet.asText()));
    const isStored = await save;
    if (save !== latestSave) return;
    sheet.caution(isStored ? "" : `Not saved. ${whyNotSaved()}`);
    if (isChanged) return;
    if (!isStored) saveAfter(RETRY);
    // While a page closes, the course system cannot know whether it stored anything.
    else if (!document.hidden) attempt.dropBackup(about);
  }

  function askToConfirm(isAsking) {
    element("status").textContent = isAsking ? "Hand in now? You cannot change these answers afterwards." : "";
    element("choices").hidden = !isAsking;
    element("copied").hidden = true;
  }

  async function handIn() {
    [isChanged, latestSave] = [false, null];
    freeze(true);
    element("status").textContent = "Handing in…";
    if (!isTooLong() && (await attempt.handIn(about, entriesOf(root), sheet.asText()))) {
      close(handedInNotice(Date.now()));
      attempt.dropBackup(about);
    } else {
      freeze(false);
      askToConfirm(false);
      const otherwise = "If you cannot hand in by the deadline, send your teacher all of the text below.";
      element("status").textContent = `Not handed in. ${whyNotSaved()} ${otherwise}`;
      Object.assign(element("copied"), { hidden: false, value: sheet.asText() });
      saveAfter(RETRY);
    }
    element("status").focus();
  }

  async function noteChange() {
    askToConfirm(false);
    saveAfter(PAUSE);
    isBackedUp = await attempt.backUp(about, entriesOf(root));
  }

  async function bringBackUnsaved() {
    const unsaved = await attempt.unsaved(about);
    if (!Object.keys(unsaved).length) return attempt.dropBackup(about);
    const before = attempt.entries(about);
    const typed = Object.entries(entriesOf(root)).filter(([label, text]) => text !== (before[label] ?? ""));
    sheet.fill({ ...before, ...unsaved, ...Object.fromEntries(typed) });
    element("standing").textContent = "The answers that were not saved last time are back.";
    return noteChange();
  }

  sheet.fill(attempt.entries(about));
  sheet.caution("");
  element("signing")?.replaceChildren();
  if (closed) {
    close(closed);
    return { saveChanges };
  }
  root.addEventListener("input", noteChange);
  // The teacher's report shows one draft, which must be that of the sheet that the student went back to.
  root.addEventListener("reopened", () => Object.values(entriesOf(root)).some(Boolean) && saveAfter(PAUSE));
  addEventListener("online", saveChanges);
  element("switch").addEventListener("click", () => {
    saveChanges();
    leave();
  });
  element("hand-in").addEventListener("click", () => {
    if (!sheet.isSigned("Not handed in.", "hand in")) return;
    askToConfirm(true);
    element("choices").scrollIntoView({ block: "nearest" });
  });
  element("cancel").addEventListener("click", () => {
    askToConfirm(false);
    element("hand-in").focus();
  });
  element("confirm").addEventListener("click", handIn);
  bringBackUnsaved();
  return { saveChanges };
}
