// Marking a written answer: the running total, the comments' editor, and saving before moving on.
import { ask, tell } from "../requests.js";
import { forget, keep, recalled, remember } from "./drafts.js";

const form = document.getElementById("Settle");
const list = document.getElementById("Comments");
const dialog = document.getElementById("CommentDialog");
const editor = dialog.querySelector("form");
const fields = editor.elements;
const ownPoints = document.getElementById("OwnPoints");
let isUnsaved = "unsaved" in form.dataset;
let latestQuestion = 0;

const hasOwnPoints = () => Boolean(form.elements.points.value.trim());
const hasCommentPoints = () => [...list.querySelectorAll("li:has(:checked)")].some((comment) => comment.dataset.points);

/** Points that were typed stay until the marker clears them, or a tick could move the mark the wrong way. */
function showWhichCount() {
  ownPoints.hidden = !(hasOwnPoints() && hasCommentPoints());
}

async function showTotal() {
  showWhichCount();
  const question = ++latestQuestion;
  try {
    const { total } = await ask(form.dataset.total, new FormData(form));
    if (question === latestQuestion) document.getElementById("Total").value = total;
  } catch (error) {
    if (!form.ariaBusy) tell(error.message, "bad");
  }
}

form.addEventListener("input", (event) => {
  isUnsaved = true;
  if (event.target.name !== "note") showTotal();
});
if (isUnsaved) showTotal();
showWhichCount();

ownPoints.querySelector("button").addEventListener("click", () => {
  form.elements.points.value = "";
  form.elements.points.dispatchEvent(new Event("input", { bubbles: true }));
});

for (const button of form.querySelectorAll("button[data-points]")) {
  button.addEventListener("click", () => {
    form.elements.points.value = button.dataset.points;
    form.requestSubmit();
  });
}

/** Otherwise what was entered stays in the browser. Only Save replaces a colleague's mark that came meanwhile. */
function canSaveUnasked() {
  return (hasOwnPoints() || hasCommentPoints()) && !("held" in form.dataset);
}

for (const link of document.querySelectorAll("a[data-item]")) {
  link.addEventListener("click", (event) => {
    if (!isUnsaved || !canSaveUnasked()) return;
    event.preventDefault();
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "go", value: link.dataset.item }));
    form.requestSubmit();
  });
}

function edit({ name = "", text = "", points = "", version = "", given = "0" }) {
  const draft = recalled(draftKey(name)) ?? { text, points };
  for (const [field, value] of Object.entries({ name, text: draft.text, worth: draft.points, comment_version: version })) {
    fields.namedItem(field).value = value;
  }
  fields.namedItem("remove").hidden = !name || given !== "0";
  document.getElementById("CommentHeading").textContent = name ? "Change this comment" : "New comment";
  const who = given === "1" ? "the 1 student who has it" : `all ${given} students who have it`;
  document.getElementById("CommentReach").textContent = given === "0" ? "" : `This changes the words and points for ${who}.`;
  document.getElementById("CommentError").textContent = "";
  dialog.showModal();
}

document.getElementById("NewComment").addEventListener("click", () => edit({}));
document.getElementById("CommentCancel").addEventListener("click", closeEditor);
list.addEventListener("click", (event) => event.target.closest("[data-edit]") && edit(event.target.closest("li").dataset));
editor.addEventListener("input", () => remember(draftKey(), { text: fields.text.value, points: fields.worth.value }));

/** A comment that was left unfinished, by Esc or by leaving the page, is there when its editor is next opened. */
function draftKey(name = fields.namedItem("name").value) {
  return `${dialog.dataset.draft} ${name}`;
}

function closeEditor() {
  forget(draftKey());
  dialog.close();
}

editor.addEventListener("submit", async (event) => {
  event.preventDefault();
  const data = new FormData(editor, event.submitter);
  for (const name of new FormData(form).getAll("comments")) data.append("comments", name);
  try {
    const { html, rule, change } = await ask(editor.dataset.action, data);
    list.innerHTML = html;
    for (const line of document.querySelectorAll("[data-rule]")) line.innerHTML = rule;
    isUnsaved ||= !data.get("name");
    keep(form);
    offerUndo(change);
    closeEditor();
    // Enter should now save the mark, not press the button that opened the editor.
    document.activeElement.blur();
    showTotal();
  } catch (error) {
    document.getElementById("CommentError").textContent = error.message;
    fields.namedItem("comment_version").value = error.answer?.version ?? fields.namedItem("comment_version").value;
  }
});

function offerUndo(change) {
  const undo = document.getElementById("Undo");
  if (!undo) return;
  undo.elements.change.value = change;
  undo.querySelector("button").disabled = false;
}
