// The keys of a screenful of boxes. Enter in a field never confirms another box: only Enter outside them does.
const form = document.getElementById("Screenful");
const confirm = document.getElementById("Confirm");
const fields = [...form.querySelectorAll("[data-reading]")];
const tickOf = (field) => field.closest("li").querySelector("[name=seen]");

function enter(field) {
  field.focus();
  field.select();
  field.closest("li").scrollIntoView({ block: "nearest" });
}

/** Whether it was corrected, and whose an id is. */
function describe(field) {
  const text = field.value.trim();
  field.classList.toggle("corrected", text !== field.dataset.reading);
  if (!field.list?.options.length) return;
  const student = [...field.list.options].find((option) => option.value.toLowerCase() === text.toLowerCase());
  field.nextElementSibling.value = student?.text ?? (text && text !== "ignore" ? "No such id" : "");
}

function finish(field) {
  const tick = tickOf(field);
  const next = fields[fields.indexOf(field) + 1];
  if (!tick) return confirm.focus({ preventScroll: true });
  tick.checked = Boolean(field.value.trim());
  if (next) enter(next);
  else form.requestSubmit();
}

/** Boxes below the window's edge have not been seen, so they are brought into view first. */
function confirmIfSeen() {
  const unseen = fields.find((field) => field.closest("li").getBoundingClientRect().bottom > innerHeight + 2);
  if (unseen) unseen.closest("li").scrollIntoView({ block: "start" });
  else form.requestSubmit();
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  const { target, key } = event;
  const own = target.closest(".looks input") && target.closest("li").querySelector("[data-reading]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && !target.list) {
    event.preventDefault();
    enter(fields[own ? fields.indexOf(own) + step : 0] ?? own);
  } else if (key === "Enter" && !event.repeat && (own || target === confirm || !target.matches("a, button"))) {
    event.preventDefault();
    if (own) finish(own);
    else confirmIfSeen();
  }
});
form.addEventListener("input", ({ target }) => {
  if (!fields.includes(target)) return;
  describe(target);
  if (tickOf(target)) tickOf(target).checked = Boolean(target.value.trim());
});
// A click selects the whole reading, so that typing replaces it.
form.addEventListener("focusin", ({ target }) => fields.includes(target) && target.select());

fields.forEach(describe);
if (tickOf(fields[0])) enter(fields[0]);
