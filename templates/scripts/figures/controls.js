/* exported startFigures, significant */
/* global element, holdStill, keepHeight */
// The frame of a live figure: its chart, the numbers under it, and the sliders and buttons that change them.

// Three figures, except that a probability short of 1 is never shown as 1.
function significant(value) {
  const rounded = Number(value.toPrecision(3));
  return rounded === 1 && 1 - value > 1e-12 ? "> 0.999" : String(rounded);
}

// A figure is a function of its settings and these tools. It adds its controls, and gives the function that draws it.
function startFigure(figure, kind, reader, styles) {
  const settings = JSON.parse(figure.querySelector("script").textContent);
  const state = { ...settings.start };
  const stage = figure.querySelector(".stage");
  const readout = element("dl", { class: "readout" });
  const sliders = element("div", { class: "controls" });
  const syncs = [];
  figure.append(element("div", { "aria-live": "polite", "aria-atomic": true }, readout), sliders);

  // The chart and its numbers stand above the controls, and may wrap differently after a change.
  function redrawAbove(control) {
    [stage, readout].forEach(keepHeight);
    holdStill(control, redraw);
  }

  function numberIn(box) {
    const values = reader.readings(box.value, false).map(({ value }) => Number(value.n) / Number(value.d));
    if (values.length > 1) throw new Error(`That could be ${values.join(" or ")}. Type the one that you mean.`);
    if (Number.isNaN(values[0])) throw new Error("That has too many digits.");
    return Number(values[0].toPrecision(6));
  }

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
    const box = element("input", { autocomplete: "off", spellcheck: false, "aria-label": `${label}, as a number` });
    const refusal = element("span", { class: "refusal", role: "alert" });
    const allowed = (value) => Math.min(Math.max(whole ? Math.round(value) : value, least), most);
    let isTyping = false;

    function refuse(message) {
      refusal.textContent = message;
      box.ariaInvalid = message ? "true" : null;
    }

    function set(value) {
      state[name] = value;
      redrawAbove(range);
    }

    // Half-typed text is left alone. A finished entry is brought into range, or refused.
    function read({ type }) {
      isTyping = type === "input";
      try {
        const value = isTyping || box.value.trim() ? numberIn(box) : state[name];
        if (!isTyping || value === allowed(value)) set(allowed(value));
      } catch (error) {
        refuse(isTyping ? "" : error.message);
      }
      isTyping = false;
    }

    range.addEventListener("input", () => set(stops[range.value]));
    box.addEventListener("input", read);
    box.addEventListener("change", read);
    syncs.push(() => {
      const gaps = stops.map((stop) => Math.abs(stop - state[name]));
      range.value = gaps.indexOf(Math.min(...gaps));
      range.setAttribute("aria-valuetext", state[name]);
      if (!isTyping) box.value = state[name];
      refuse("");
    });
    const caption = element("span", { "aria-hidden": true }, label);
    sliders.append(element("div", { class: "slider" }, caption, range, box, refusal));
  }

  function buttons(heading, actions) {
    const made = actions.map(([label, act]) => {
      const button = element("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        act();
        redrawAbove(button);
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
  // A phone's keyboard changes the height, and must not disturb what is being typed.
  let width = stage.clientWidth;
  addEventListener("resize", () => {
    if (width === stage.clientWidth) return;
    width = stage.clientWidth;
    stage.style.minHeight = readout.style.minHeight = "";
    redraw();
  });
}

function startFigures(kinds, reader, styles) {
  for (const figure of document.querySelectorAll("figure[data-figure]")) {
    startFigure(figure, kinds[figure.dataset.figure], reader, styles);
  }
}
