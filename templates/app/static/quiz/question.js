// The dialog in which a teacher writes a question of their own.
import { ask } from "../requests.js";

const dialog = document.getElementById("Question");
const form = dialog.querySelector("form");
const preview = document.getElementById("Question-preview");
const stale = document.getElementById("Question-stale");
const BOXES = ["title", "ask", "answer"];
const PAUSE = 400;
let [file, onSaved, timer, openedAt] = [{}, null, 0, ""];

const unsaved = () => `question ${file.reference}`;
const typed = () => ({ ...file, ...Object.fromEntries(BOXES.map((name) => [name, form.elements[name].value])) });
const keepTyped = () => sessionStorage.setItem(unsaved(), JSON.stringify({ ...typed(), version: openedAt }));

function showErrors(lines) {
  for (const line of form.querySelectorAll(".field-error")) line.remove();
  for (const name of BOXES) form.elements[name].ariaInvalid = name in lines ? "true" : null;
  for (const [name, texts] of Object.entries(lines)) {
    const place = name ? document.getElementById(`Question-${name}-about`) : form.querySelector("[data-box]");
    place.prepend(Object.assign(document.createElement("p"), { className: "field-error", role: "alert", textContent: texts.join(" ") }));
  }
}

const refuse = (error) => showErrors(error.answer?.fields ?? { "": [error.message] });

async function showPreview() {
  const sent = typed();
  const answer = await ask(form.dataset.preview, sent).catch((error) => error);
  if (JSON.stringify(sent) !== JSON.stringify(typed())) return;
  if (answer instanceof Error) return refuse(answer);
  preview.innerHTML = answer.html;
}

function fill(shown) {
  for (const name of BOXES) form.elements[name].value = shown[name] ?? "";
  showErrors({});
  preview.replaceChildren();
  showPreview();
}

/** `reference` is empty for a new question. What was typed and not saved comes back, unless it would hide a later change. */
export async function writeQuestion(reference, saved) {
  const present = reference ? await ask(form.dataset.read + encodeURIComponent(reference)) : { version: "" };
  [file, onSaved, openedAt] = [{ reference, version: present.version }, saved, present.version];
  const kept = JSON.parse(sessionStorage.getItem(unsaved()));
  stale.hidden = !kept || kept.version === present.version;
  stale.querySelector("button").onclick = () => {
    stale.hidden = true;
    fill(kept);
    keepTyped();
  };
  fill(kept && stale.hidden ? kept : present);
  dialog.showModal();
}

form.addEventListener("input", () => {
  keepTyped();
  showErrors({});
  clearTimeout(timer);
  timer = setTimeout(showPreview, PAUSE);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  clearTimeout(timer);
  try {
    const answer = await ask(form.dataset.save, typed());
    sessionStorage.removeItem(unsaved());
    dialog.close();
    onSaved(answer);
  } catch (error) {
    file.version = error.answer?.version ?? file.version;
    refuse(error);
    form.querySelector("[aria-invalid=true]")?.focus();
  }
  form.ariaBusy = null;
});
form.querySelector("[data-closes]").addEventListener("click", () => dialog.close());
