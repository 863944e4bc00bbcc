// What every page does: a double click sends a form once, and going back shows the files as they are now.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || form.target || event.submitter?.formTarget) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});

window.addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector("[aria-invalid=true]")?.focus();
