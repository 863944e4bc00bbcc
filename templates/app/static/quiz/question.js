// The dialog in which a teacher writes a question of their own.
import { ask } from "../requests.js";

const dialog = document.getElementById("Question");
const form = dialog.querySelector("form");
const preview = document.getElementById("Question-preview");
const BOXES = ["title", "points", "ask", "answer"];
const PAUSE = 400;
let [file, onSaved, timer] = [{}, null, 0];

const unsaved = () => `question ${file.reference}`;
const typed = () => ({ ...file, ...Object.fromEntries(BOXES.map((name) => [name, form.elements[name].value])) });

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

/** `reference` is empty for a new question. What was typed and not saved comes back, even after a reload. */
export async function writeQuestion(reference, saved) {
  file = { reference };
  const kept = JSON.parse(sessionStorage.getItem(unsaved()));
  const shown = kept ?? (reference ? await ask(form.dataset.read + encodeURIComponent(reference)) : {});
  [file.version, onSaved] = [shown.version ?? "", saved];
  for (const name of BOXES) form.elements[name].value = shown[name] ?? "";
  showErrors({});
  preview.replaceChildren();
  dialog.showModal();
  showPreview();
}

form.addEventListener("input", () => {
  sessionStorage.setItem(unsaved(), JSON.stringify(typed()));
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
