// What is typed into a form with `data-kept` stays in the browser until it is saved or discarded.
const SENT = "bayesquiz sent";
const VERSION = "as seen";
const FIELDS = "input[name]:not([type=hidden]), textarea[name]";

const isTick = (field) => field.type === "checkbox";
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (isTick(field) ? field.checked : field.value);
const fieldsOf = (form) => [...form.elements].filter((field) => field.matches(FIELDS));

const asLoaded = new Map();

export const recalled = (key) => JSON.parse(localStorage.getItem(key));
export const remember = (key, value) => localStorage.setItem(key, JSON.stringify(value));
export const forget = (key) => localStorage.removeItem(key);

/** Only what differs from the page is kept, so that it cannot hide what a colleague saves in the other fields. */
export function keep(form) {
  const isChanged = (field) => stateOf(field) !== (asLoaded.get(form).get(nameOf(field)) ?? false);
  // A page that refuses a form has what was typed as its own values.
  const changed = fieldsOf(form).filter((field) => wasRefused || isChanged(field));
  const draft = Object.fromEntries(changed.map((field) => [nameOf(field), stateOf(field)]));
  if (changed.length) remember(form.dataset.kept, { ...draft, [VERSION]: form.elements.version?.value });
  else forget(form.dataset.kept);
}

function bringBack(form, draft) {
  const differing = fieldsOf(form).filter((field) => nameOf(field) in draft && draft[nameOf(field)] !== stateOf(field));
  if (!differing.length) return forget(form.dataset.kept);
  for (const field of differing) field[isTick(field) ? "checked" : "value"] = draft[nameOf(field)];
  // It may be days old, so it is saved only when Save is pressed.
  Object.assign(form.dataset, { unsaved: "", held: "" });
  const since = draft[VERSION] === form.elements.version?.value ? "" : ", and this has changed since";
  form.closest("details")?.setAttribute("open", "");
  const discard = Object.assign(document.createElement("button"), { type: "button", className: "small plain", textContent: "Discard" });
  discard.addEventListener("click", () => {
    forget(form.dataset.kept);
    location.reload();
  });
  const notice = Object.assign(document.createElement("p"), { className: "notice warn unsaved" });
  notice.append(`What you entered here earlier is not saved yet${since}. `, discard);
  form.prepend(notice);
}

// A form that was sent is saved only if the page that follows says so.
const sent = sessionStorage.getItem(SENT);
const wasRefused = Boolean(sent && document.querySelector(".field-error[role=alert]:not(:empty)"));
sessionStorage.removeItem(SENT);
if (sent && !wasRefused && document.querySelector("#Messages .good")) forget(sent);

for (const form of document.querySelectorAll("form[data-kept]")) {
  asLoaded.set(form, new Map(fieldsOf(form).map((field) => [nameOf(field), stateOf(field)])));
  const draft = recalled(form.dataset.kept);
  if (draft && !(wasRefused && sent === form.dataset.kept)) bringBack(form, draft);
  form.addEventListener("submit", () => sessionStorage.setItem(SENT, form.dataset.kept));
}
document.addEventListener("input", ({ target }) => target.form?.dataset.kept && keep(target.form));
