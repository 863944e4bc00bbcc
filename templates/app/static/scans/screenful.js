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

/** The one student who has this id, leading zeros apart, or else these letters in their name. */
function studentMeant(field) {
  const text = field.value.trim().toLowerCase();
  const bare = (id) => id.toLowerCase().replace(/^0+/, "");
  const options = [...field.list.options];
  const tests = [
    (option) => option.value.toLowerCase() === text,
    (option) => bare(option.value) === bare(text),
    (option) => /\p{L}/u.test(text) && text !== "ignore" && option.dataset.name.toLowerCase().includes(text),
  ];
  const fitting = tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
  if (fitting.length === 1) return { id: fitting[0].value, about: fitting[0].text };
  return { about: fitting.length ? `Fits ${fitting.length} students` : "No such id" };
}

/** Whether it was corrected, and whose an id is. */
function describe(field) {
  const text = field.value.trim();
  field.classList.toggle("corrected", text !== field.dataset.reading);
  if (field.list?.options.length) field.nextElementSibling.value = text && text !== "ignore" ? studentMeant(field).about : "";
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
// What is saved is the student whom the page has named.
form.addEventListener("formdata", ({ formData }) => {
  for (const field of fields.filter((each) => each.list && each.value.trim())) {
    formData.set(field.name, studentMeant(field).id ?? field.value);
  }
});
// A click selects the whole reading, so that typing replaces it.
form.addEventListener("focusin", ({ target }) => fields.includes(target) && target.select());

fields.forEach(describe);
if (tickOf(fields[0])) enter(form.querySelector("[aria-invalid]") ?? fields[0]);
