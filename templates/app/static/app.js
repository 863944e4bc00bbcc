// What every page does.
import { answerTo, ask, notice, tell } from "./requests.js";
import { watchSteps, whileWorking } from "./working.js";

/** A double click sends a form once. */
function sendOnce(event) {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || form.target || event.submitter?.formTarget) return;
  if (form.ariaBusy) event.preventDefault();
  else watchSteps();
  form.ariaBusy = "true";
}

/** A download may have to be worked out first, and if that fails, the page stays and says why. */
async function download(link) {
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  try {
    const response = await whileWorking(answerTo(link.href), "Preparing the file");
    const [, plain, encoded] = response.headers.get("Content-Disposition").match(/filename="?([^";]*)"?(?:; filename\*=UTF-8''(.*))?/);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: encoded ? decodeURIComponent(encoded) : plain }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    tell(error.message, "bad");
  }
  setTimeout(() => (link.ariaBusy = null), 500);
}

/** One at a time, so that the app stays free for whatever is clicked meanwhile. */
async function fillLaterParts() {
  for (const part of document.querySelectorAll("[data-later]")) {
    const [words, bar] = part.children;
    try {
      const { html, reload } = await whileWorking(ask(part.dataset.later, {}), words.textContent.replace("…", ""), words, bar);
      if (reload) return location.reload();
      (part.closest("[data-replaced]") ?? part).outerHTML = html;
    } catch (error) {
      part.replaceWith(notice(error.message, "bad"));
    }
  }
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filterRows(box) {
  const words = plain(box.value).split(/\s+/);
  for (const row of document.querySelectorAll(box.dataset.filters)) {
    const text = plain(row.textContent);
    row.hidden = !words.every((word) => text.includes(word));
  }
}

document.addEventListener("submit", sendOnce);
document.addEventListener("input", ({ target }) => target.dataset.filters && filterRows(target));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-download], .masthead a, a.button:not([target], [download])");
  if (!link || event.defaultPrevented) return;
  if ("download" in link.dataset) {
    event.preventDefault();
    download(link);
  } else if (!(event.ctrlKey || event.metaKey || event.shiftKey)) {
    // A set is marked when it is first opened.
    watchSteps("");
  }
});
// Going back shows the files as they are now.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector("[aria-invalid=true]")?.focus();
fillLaterParts();
