import { ask, tell } from "./requests.js";
import { whileWorking } from "./working.js";

const button = document.getElementById("Demo");

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    location.assign((await whileWorking(ask(button.dataset.url, {}))).url);
  } catch (error) {
    tell(error.message, "bad");
  }
  button.disabled = false;
});
