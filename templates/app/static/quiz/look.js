// The dialog that shows an exercise, or the whole quiz, with numbers drawn.
import { ask, notice } from "../requests.js";

const [dialog, title, body, again, add, close, keys] = ["", "-title", "-body", "-again", "-add", "-close", "-keys"].map((part) =>
  document.getElementById(`Look${part}`),
);
let shown;

/** `onAdd` is for an exercise that is not in the quiz yet. A refusal is thrown before the dialog opens. */
export async function look(heading, url, data, onAdd) {
  const { html } = await ask(url, data);
  shown = { url, data, onAdd };
  title.textContent = heading;
  body.innerHTML = html;
  add.hidden = !onAdd;
  dialog.showModal();
  body.scrollTop = 0;
}

again.addEventListener("click", async () => {
  try {
    body.innerHTML = (await ask(shown.url, shown.data)).html;
  } catch (error) {
    body.replaceChildren(notice(error.message, "bad"));
  }
});
add.addEventListener("click", () => {
  dialog.close();
  shown.onAdd();
});
keys.addEventListener("change", () => keys.checked && body.querySelector(".solution")?.scrollIntoView({ block: "start" }));
close.addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
