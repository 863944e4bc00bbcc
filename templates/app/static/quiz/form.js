// Reading the editor's form, and showing what the app says is wrong with it.
import { tell } from "../requests.js";

export const form = document.getElementById("Quiz");
export const list = document.getElementById("Rows");

const settingBoxes = () => [...form.querySelectorAll(".field [name]:not([name=group])")];

export function readRow(item) {
  const parts = [...item.querySelectorAll("[data-part]")];
  const kept = parts.filter((box) => box.checked).map((box) => box.dataset.part);
  const pins = [...item.querySelectorAll("[data-pin]")].map((box) => [box.dataset.pin, box.value.trim()]);
  return {
    entry: JSON.parse(item.dataset.entry),
    points: item.querySelector("[name=points]").value,
    parts: kept.length === parts.length ? null : kept,
    pins: Object.fromEntries(pins.filter(([, value]) => value)),
  };
}

export function readQuiz() {
  const hasDeadline = Boolean(form.elements.due.value);
  const boxes = settingBoxes().filter((box) => hasDeadline || !box.name.startsWith("late."));
  return { settings: Object.fromEntries(boxes.map((box) => [box.name, box.value])), rows: [...list.children].map(readRow) };
}

export function fillSettings(settings) {
  for (const box of settingBoxes()) box.value = settings[box.name] ?? box.value;
}

export function clearErrors() {
  for (const line of form.querySelectorAll("[data-told]")) line.remove();
  for (const box of form.querySelectorAll("[aria-invalid]")) box.ariaInvalid = null;
  document.getElementById("Messages").replaceChildren();
}

function placeOf(name) {
  if (name.startsWith("exercises.")) return list.children[Number(name.split(".")[1]) - 1];
  return form.querySelector(`[data-box="${name}"]`) ?? (name && form.elements[name]?.closest(".field"));
}

/** `lines` has a list for each box that is wrong. */
export function showErrors(lines) {
  const unplaced = [];
  for (const [name, texts] of Object.entries(lines)) {
    const place = placeOf(name);
    if (!place) unplaced.push(...texts);
    for (const text of place ? texts : []) {
      const line = Object.assign(document.createElement("p"), { className: "field-error", role: "alert", textContent: text });
      line.dataset.told = "";
      place.append(line);
      if (place.matches(".field")) form.elements[name].ariaInvalid = "true";
      place.closest("details")?.setAttribute("open", "");
    }
  }
  form.querySelector("[data-told]")?.scrollIntoView({ block: "center" });
  form.querySelector("[aria-invalid=true]")?.focus();
  if (unplaced.length) tell(unplaced.join(" "), "bad");
}

/** A browser gives nothing for a time that is half typed, which would quietly mean no deadline. */
export function halfTyped() {
  const advice = (box) => (box.type === "number" ? "Give a whole number." : "Give both a date and a time, or clear this.");
  const boxes = settingBoxes().filter((box) => box.validity.badInput && box.checkVisibility());
  return Object.fromEntries(boxes.map((box) => [box.name, [advice(box)]]));
}
