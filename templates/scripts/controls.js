/* exported startFigures, significant */
/* global element */
// The frame of a live figure: its chart, the numbers under it, and the sliders and buttons that change them.

// Three figures, except that a probability short of 1 is never shown as 1.
function significant(value) {
  const rounded = Number(value.toPrecision(3));
  return rounded === 1 && 1 - value > 1e-12 ? "> 0.999" : String(rounded);
}

// A figure is a function of its settings and these tools. It adds its controls, and gives the function that draws it.
function startFigure(figure, kind, styles) {
  const settings = JSON.parse(figure.querySelector("script").textContent);
  const state = { ...settings.start };
  const stage = figure.querySelector(".stage");
  const readout = element("dl", { class: "readout" });
  const sliders = element("div", { class: "controls" });
  const syncs = [];
  figure.append(element("div", { "aria-live": "polite", "aria-atomic": true }, readout), sliders);

  function redraw() {
    const { chart, facts } = draw(Math.max(stage.clientWidth, 240));
    stage.replaceChildren(...chart);
    const pairs = facts.map(([name, text]) => element("div", {}, element("dt", {}, name), element("dd", {}, text)));
    // Redrawing at a new width must not have the same numbers read out again.
    if (readout.textContent !== facts.flat().join("")) readout.replaceChildren(...pairs);
    syncs.forEach((sync) => sync());
  }

  // The slider moves between round `stops`; the box beside it takes any value from `least` to `most`.
  function slider(name, label, stops, { least = stops[0], most = stops.at(-1), whole = false } = {}) {
    const range = element("input", { type: "range", max: stops.length - 1, "aria-label": label });
    const limits = { min: least, max: most, step: whole ? 1 : "any" };
    const box = element("input", { type: "number", ...limits, "aria-label": `${label}, as a number` });
    const set = (value) => {
      state[name] = value;
      redraw();
    };
    range.addEventListener("input", () => set(stops[range.value]));
    box.addEventListener("input", () => box.value && box.validity.valid && set(box.valueAsNumber));
    box.addEventListener("change", () => {
      const typed = whole ? Math.round(box.valueAsNumber) : box.valueAsNumber;
      set(box.value ? Math.min(Math.max(typed, least), most) : state[name]);
    });
    syncs.push(() => {
      const gaps = stops.map((stop) => Math.abs(stop - state[name]));
      range.value = gaps.indexOf(Math.min(...gaps));
      range.setAttribute("aria-valuetext", state[name]);
      if (box.valueAsNumber !== state[name]) box.value = state[name];
    });
    sliders.append(element("div", { class: "slider" }, element("span", { "aria-hidden": true }, label), range, box));
  }

  function buttons(heading, actions) {
    const made = actions.map(([label, act]) => {
      const button = element("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        act();
        redraw();
      });
      return button;
    });
    const group = { class: "buttons", role: "group", "aria-label": heading };
    if (made.length) figure.append(element("div", group, element("span", { "aria-hidden": true }, heading), ...made));
  }

  const draw = kind(settings, { state, slider, buttons, styles });
  buttons(
    "Scenarios",
    (settings.scenarios ?? []).map(([label, values]) => [label, () => Object.assign(state, values)]),
  );
  sliders.hidden = !syncs.length;
  redraw();
  addEventListener("resize", redraw);
}

function startFigures(kinds, styles) {
  for (const figure of document.querySelectorAll("figure[data-figure]")) {
    startFigure(figure, kinds[figure.dataset.figure], styles);
  }
}
