/* exported startSketchPad */
/* global sketchCurve, spreadForHeight */
// Lets a student shape a curve on a question's axes, by dragging its top or with two sliders. The answer itself is the
// text in the box, which the pad writes and follows: so it is saved, restored and handed in like any other.

// `area` is the axes' frame. `sketchIn` gives the {peak, spread} of an entry, or null.
function startSketchPad(box, area, sketchIn) {
  const { low, high, top, family, priorSpread, colour } = JSON.parse(area.dataset.sketch);
  const [width, height, figure] = [area.width.baseVal.value, area.height.baseVal.value, area.ownerSVGElement];
  const WIDEST_BETA = 0.288;
  const narrowest = Math.min(priorSpread / 12, (high - low) / 50);
  const widest = Math.min(3 * priorSpread, family === "beta" ? WIDEST_BETA : Infinity);
  const unit = 10 ** (Math.floor(Math.log10(high - low)) - 2);
  const within = (value, least, most) => Math.min(Math.max(value, least), most);

  function add(parent, name, attributes) {
    const made = document.createElementNS(parent.namespaceURI, name);
    for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
    return parent.appendChild(made);
  }

  const clipped = add(area.parentNode, "svg", { width, height });
  const line = add(clipped, "path", { stroke: colour, "stroke-width": 2.2, fill: colour, "fill-opacity": 0.12 });
  const handle = add(area.parentNode, "circle", { r: 0, fill: colour });
  const controls = document.createElement("div");
  controls.style.cssText = "flex-basis:100%;margin-bottom:.4rem";
  add(controls, "div", { class: "form" }).textContent = "Drag the top of your curve into place, or use the sliders.";
  box.before(controls);

  function slider(words, least, most, step) {
    const label = add(controls, "label", { style: "display:flex;align-items:center;max-width:22rem" });
    add(label, "span", { style: "width:4rem" }).textContent = words;
    const style = "flex:1;width:auto;min-width:0;padding:0";
    return add(label, "input", { type: "range", min: least, max: most, step, style, "aria-label": `${box.name}: ${words}` });
  }

  const peakSlider = slider("Peak", low, high, Math.max(unit, Math.floor((high - low) / unit / 100) * unit));
  // In twelfths of a doubling, from the prior's own spread.
  const notchOf = (spread) => Math.round(12 * Math.log2(spread / priorSpread));
  const spreadSlider = slider("Spread", notchOf(narrowest), Math.max(notchOf(widest), 0), 1);

  const shown = () => sketchIn(box.value) ?? { peak: (low + high) / 2, spread: priorSpread, isEmpty: true };

  function draw() {
    const { peak, spread, isEmpty } = shown();
    const points = sketchCurve(family, peak, within(spread, narrowest / 100, widest * 100));
    const across = (x) => within(((x - low) / (high - low)) * width, -width, 2 * width);
    const down = (y) => Math.max(height * (1 - y / top), -height);
    const path = points.map(([x, y]) => `${across(x).toFixed(1)} ${down(y).toFixed(1)}`);
    line.setAttribute("d", isEmpty ? "" : `M${path.join(" ")}`);
    handle.setAttribute("r", isEmpty || peak < low || peak > high ? 0 : 6);
    handle.setAttribute("cx", across(peak));
    handle.setAttribute("cy", Math.max(down(Math.max(...points.map(([, y]) => y))), 0));
    [peakSlider.value, spreadSlider.value] = [peak, notchOf(spread)];
    spreadSlider.setAttribute("aria-valuetext", `${Math.round((100 * spread) / priorSpread)}% of the prior's`);
  }

  function enter(peak, spread) {
    const place = Number((Math.round(within(peak, low, high) / unit) * unit).toPrecision(12));
    box.value = `peak ${place}, spread ${Number(within(spread, narrowest, widest).toPrecision(3))}`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow({ clientX, clientY }) {
    const frame = area.getBoundingClientRect();
    const peak = low + within((clientX - frame.left) / frame.width, 0, 1) * (high - low);
    enter(peak, spreadForHeight(family, peak, ((frame.bottom - clientY) / frame.height) * top, narrowest, widest));
  }

  controls.addEventListener("input", (event) => {
    event.stopPropagation();
    if (event.target === peakSlider) enter(Number(peakSlider.value), shown().spread);
    else enter(shown().peak, priorSpread * 2 ** (spreadSlider.value / 12));
  });
  Object.assign(figure.style, { touchAction: "none", cursor: "crosshair", userSelect: "none" });
  figure.addEventListener("pointerdown", (event) => {
    if (event.button || box.disabled || box.readOnly) return;
    figure.setPointerCapture(event.pointerId);
    follow(event);
  });
  figure.addEventListener("pointermove", (event) => figure.hasPointerCapture(event.pointerId) && follow(event));

  // A page that restores or clears its answers sets the box's value, which makes no event.
  const plain = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  Object.defineProperty(box, "value", {
    get: plain.get,
    set(text) {
      plain.set.call(box, text);
      draw();
    },
  });
  box.addEventListener("input", draw);
  draw();
}
