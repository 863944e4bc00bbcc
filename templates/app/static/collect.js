import { takeFiles } from "./dropping.js";
import { ask, tell } from "./requests.js";
import { hideSteps, showStep } from "./working.js";

const form = document.getElementById("Drop");
const MOST_FILES = 100;
const MOST_BYTES = 20e6;

function* batches(files) {
  let [batch, size] = [[], 0];
  for (const each of files) {
    if (batch.length && (batch.length === MOST_FILES || size + each.file.size > MOST_BYTES)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(each);
    size += each.file.size;
  }
  if (batch.length) yield batch;
}

async function send(files) {
  if (!files.length) throw new Error("There were no files in that.");
  let done = 0;
  for (const batch of batches(files)) {
    showStep({ name: `Adding files: ${done} of ${files.length}`, done, total: files.length });
    const body = new FormData();
    for (const { path, file } of batch) body.append("files", file, path);
    const counts = await ask(form.dataset.files, body).catch((error) => {
      throw new Error(`Only ${done} of the ${files.length} files were added; drop them all again. ${error.message}`);
    });
    for (const [name, count] of Object.entries(counts)) form.elements[name].value = Number(form.elements[name].value) + count;
    done += batch.length;
  }
}

// A second drop waits for the first, and all are marked together.
let queue = Promise.resolve();
let drops = 0;
takeFiles(form, (files) => {
  drops += 1;
  queue = queue
    .then(async () => send(await files))
    .then(() => true, (error) => tell(error.message, "bad"))
    .then((isSent) => {
      drops -= 1;
      if (!isSent) hideSteps();
      else if (!drops) {
        showStep({ name: "Marking" });
        form.ariaBusy = null;
        form.requestSubmit();
      }
    });
});
window.addEventListener("beforeunload", (event) => drops && event.preventDefault());
