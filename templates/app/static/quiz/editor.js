import { ask, tell } from "../requests.js";
import { whileWorking } from "../working.js";
import { clearErrors, fillSettings, form, halfTyped, list, readQuiz, readRow, showErrors } from "./form.js";
import { look } from "./look.js";
import { writeQuestion } from "./question.js";

const UNSAVED = `quiz ${location.pathname}${location.search}`;
const asOpened = JSON.stringify(readQuiz());
let { version } = form.dataset;

const about = () => ({ version, copy_of: form.dataset.copyOf });
const rowsFor = async (rows) => (await ask(form.dataset.rows, { settings: {}, rows })).html;

function showTotal() {
  const points = [...list.querySelectorAll("[name=points]")].map((box) => Number(box.value || box.placeholder || NaN));
  const total = Math.round(points.reduce((sum, each) => sum + each, 0) * 100) / 100;
  document.getElementById("Total").textContent = total ? `${total} point${total === 1 ? "" : "s"}` : "";
}

function update() {
  for (const item of list.children) item.querySelector("[name=points]").placeholder = readRow(item).parts ? "" : item.dataset.points;
  showTotal();
  const chosen = new Set([...list.children].map((item) => item.dataset.reference));
  for (const button of form.querySelectorAll("[data-adds]")) {
    const item = button.closest("li");
    const isChosen = item.classList.toggle("chosen", chosen.has(item.dataset.reference));
    button.firstChild.textContent = isChosen ? "✓ Add again" : "Add";
  }
  document.getElementById("Late").hidden = !form.elements.due.value;
}

/** What is typed outlasts a reload, or a visit to another page. */
function changed() {
  update();
  const quiz = readQuiz();
  if (JSON.stringify(quiz) === asOpened) sessionStorage.removeItem(UNSAVED);
  else sessionStorage.setItem(UNSAVED, JSON.stringify({ ...quiz, opened: JSON.parse(asOpened), version: form.dataset.version }));
}

function offer(words, action) {
  const button = Object.assign(document.createElement("button"), { className: "small", textContent: words });
  button.addEventListener("click", () => attempt(action));
  document.querySelector("#Messages p").append(" ", button);
}

function forget() {
  sessionStorage.removeItem(UNSAVED);
  location.reload();
}

/** Only what was edited comes back, so that the rest is as the file has it now. */
async function bringBack({ rows, settings, opened }) {
  if (JSON.stringify(rows) !== JSON.stringify(opened.rows)) list.innerHTML = await rowsFor(rows);
  fillSettings(Object.fromEntries(Object.entries(settings).filter(([name, value]) => value !== opened.settings[name])));
  changed();
  tell("Your changes from before are back. They are not saved yet.", "info");
  offer("Forget them", forget);
}

async function restore() {
  const unsaved = JSON.parse(sessionStorage.getItem(UNSAVED));
  if (!unsaved) return;
  if (unsaved.version === version) return bringBack(unsaved);
  tell("This quiz was changed elsewhere, and is shown as it is now. Your own changes from before are not saved.", "warn");
  offer("Make my changes on top", () => bringBack(unsaved));
  offer("Forget them", forget);
}

async function add(reference) {
  list.insertAdjacentHTML("beforeend", await rowsFor([{ entry: reference }]));
  form.querySelector("[data-box=exercises] > [data-told]")?.remove();
  changed();
}

function move(item, button) {
  // Its neighbour moves instead, so that the button keeps the focus.
  if (button.dataset.moves === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
  if (button.dataset.moves === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
  changed();
}

function remove(item) {
  item.remove();
  document.getElementById("Exercises-heading").focus();
  changed();
}

/** Put the rows that `url` makes of these in their place. */
async function regroup(url, items) {
  const { html } = await ask(url, { settings: {}, rows: items.map(readRow) });
  items[0].insertAdjacentHTML("beforebegin", html);
  for (const item of items) remove(item);
}

async function questionSaved({ reference, html }, isNew) {
  const own = document.getElementById("Own");
  [...(own?.children ?? [])].find((item) => item.dataset.reference === reference)?.remove();
  own?.insertAdjacentHTML("afterbegin", html);
  if (isNew) {
    await add(reference);
    return list.lastElementChild.querySelector("[name=points]").focus();
  }
  list.innerHTML = await rowsFor(readQuiz().rows);
  update();
  const { keep_numbers: keepNumbers } = form.elements;
  if (!keepNumbers) return tell("The question is saved.");
  keepNumbers.checked = true;
  document.getElementById("Correction").hidden = false;
  tell("The question is saved. To put it on these sheets, choose “Save, and update the sheets”.", "info");
}

const write = (reference) => writeQuestion(reference, (saved) => attempt(() => questionSaved(saved, !reference)));

function lookAt(item) {
  const { reference, title } = item.dataset;
  if (!list.contains(item)) return look(title, form.dataset.template, { settings: {}, rows: [{ entry: reference }] }, () => attempt(() => add(reference)));
  return look(title, form.dataset.preview, { ...about(), settings: {}, rows: [readRow(item)] }).catch((error) => {
    showErrors({ [`exercises.${[...list.children].indexOf(item) + 1}`]: [error.message] });
  });
}

async function save(make) {
  if (Object.keys(halfTyped()).length) return showErrors(halfTyped());
  const { who, copies, group, keep_numbers: keepNumbers, accept_old: acceptOld } = form.elements;
  const choices = {
    make,
    copies: who?.value === "copies" ? copies.value || "0" : "",
    group: group?.value ?? "",
    keep_numbers: Boolean(keepNumbers?.checked),
    accept_old: Boolean(acceptOld?.checked),
  };
  const { url } = await whileWorking(ask(location.pathname, { ...readQuiz(), ...about(), ...choices }));
  sessionStorage.removeItem(UNSAVED);
  location.replace(url);
  // The form stays busy until the next page has come.
  await new Promise(() => {});
}

async function attempt(action) {
  try {
    await action();
  } catch (error) {
    version = error.answer?.version ?? version;
    if (error.answer?.needs_correction) document.getElementById("Correction").hidden = false;
    showErrors(error.answer?.fields ?? { "": [error.message] });
  }
}

async function alone(action) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  clearErrors();
  await attempt(action);
  form.ariaBusy = null;
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const [data, item] = [button?.dataset ?? {}, button?.closest("li")];
  const isSecondClick = event.detail > 1;
  if ("moves" in data) move(item, button);
  else if (isSecondClick) return;
  else if ("adds" in data) attempt(() => add(item.dataset.reference));
  else if ("removes" in data) remove(item);
  else if ("joins" in data) alone(() => regroup(form.dataset.join, [item.previousElementSibling, item]));
  else if ("parts" in data) alone(() => regroup(form.dataset.part, [item]));
  else if ("edits" in data) alone(() => write(item.dataset.reference));
  else if (button?.id === "Write") alone(() => write(""));
  else if ("looks" in data) alone(() => lookAt(item));
  else if ("saves" in data) alone(() => save(data.saves === "make"));
  else if (button?.id === "Preview") alone(() => look(form.elements.title.value || "The quiz", form.dataset.preview, { ...readQuiz(), ...about() }));
});
form.addEventListener("input", ({ target }) => {
  // With no part ticked, the exercise would have them all.
  if (target.dataset.part && !target.closest(".parts").querySelector(":checked")) target.checked = true;
  if (target.name === "copies") form.elements.who.value = "copies";
  changed();
});
form.addEventListener("submit", (event) => event.preventDefault());

await attempt(restore);
update();
