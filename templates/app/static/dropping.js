// Taking files that are dropped anywhere on the page, or chosen with its buttons.

async function* entriesOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    yield* batch;
  }
}

async function* filesIn(entry) {
  if (entry.isDirectory) for await (const each of entriesOf(entry)) yield* filesIn(each);
  else yield { path: entry.fullPath, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) };
}

async function dropped(transfer) {
  // The items are gone once the event is over, so all are taken before anything is awaited.
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of items) {
    if (entry?.isDirectory) for await (const each of filesIn(entry)) found.push(each);
    else found.push({ path: file.name, file });
  }
  return found;
}

/** Calls `take` with a promise of a list of {path, file}. */
export function takeFiles(zone, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    take(dropped(event.dataTransfer));
  });
  for (const button of zone.querySelectorAll("[data-chooses]")) {
    const input = document.getElementById(button.dataset.chooses);
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      const chosen = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      input.value = "";
      take(Promise.resolve(chosen));
    });
  }
}
