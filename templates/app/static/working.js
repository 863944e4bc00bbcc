// The panel that says how far long work has got.
import { ask } from "./requests.js";

const panel = document.getElementById("Working");
const PAUSE = 400;

export function showStep({ name, done, total }, words = panel.querySelector("p"), bar = panel.querySelector("progress")) {
  if (panel.contains(bar)) panel.hidden = false;
  words.textContent = `${name}…`;
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

export function hideSteps() {
  panel.hidden = true;
}

/** Show the app's progress until the function that this returns is called. Quick work shows nothing. With no name, nor does idleness. */
export function watchSteps(name = "Working", ...place) {
  let [isOver, idleLooks] = [false, 0];
  const look = async () => {
    const { steps } = isOver ? { steps: [] } : await ask("/progress").catch(() => ({ steps: [] }));
    if (isOver) return;
    if (steps.length || name) showStep(steps[0] ?? { name }, ...place);
    else hideSteps();
    if (steps.length || name || (idleLooks += 1) < 10) setTimeout(look, PAUSE);
  };
  setTimeout(look, PAUSE);
  return () => {
    isOver = true;
    if (!place.length) hideSteps();
  };
}

export async function whileWorking(promise, name, ...place) {
  const stop = watchSteps(name, ...place);
  return promise.finally(stop);
}
