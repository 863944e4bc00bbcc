import { takeFiles } from "./dropping.js";
import { tell } from "./requests.js";

const form = document.getElementById("Drop");

takeFiles(form, async (found) => {
  const files = await found;
  if (files.length !== 1) return tell("Drop one file: the class list as your course system exported it.", "bad");
  const chosen = new DataTransfer();
  chosen.items.add(files[0].file);
  form.elements.file.files = chosen.files;
  form.requestSubmit();
});
