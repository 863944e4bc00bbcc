/* exported element, lineChart, betaChart, barChart */
/* global betaCurve */
// Charts, drawn at the width that they have. `styles` are those of the still figures.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const stroke = ([colour, dashes]) => ({ stroke: colour, "stroke-dasharray": dashes || "none" });
const curveStyle = (style) => ({ ...stroke(style), fill: "none", "stroke-width": 2.2, "stroke-linejoin": "round" });
const barStyle = (style) => ({ ...stroke(style), fill: style[0], "fill-opacity": style[2], "stroke-width": 1.2 });
const inked = (d, opacity, more) => shape("path", { d, stroke: "currentColor", "stroke-opacity": opacity, ...more });

function legend(series, d, styleOf) {
  const swatch = (style) =>
    shape("svg", { width: 26, height: 14, "aria-hidden": true }, shape("path", { d, ...styleOf(style) }));
  const entries = series.filter(({ label }) => label).map(({ label, style }) => element("span", {}, swatch(style), label));
  return element("div", { class: "legend" }, ...entries);
}

// The axes from 0 to `top`. Across the chart, places run from 0 to 1.
function frame({ width, top, ticks, xLabel, yLabel, description }) {
  const [left, right, ceiling] = [52, width - 18, 26];
  const floor = ceiling + (width < 420 ? 160 : 200);
  const height = floor + (xLabel ? 42 : 24);
  const x = (place) => left + place * (right - left);
  const y = (value) => floor - (Math.min(value, top) / top) * (floor - ceiling);
  const svg = shape("svg", {
    ...{ role: "img", "aria-label": description, viewBox: `0 0 ${width} ${height}`, width, height },
    ...{ fill: "currentColor", "font-size": 13, "text-anchor": "middle" },
  });
  const write = (text, across, down, more) => svg.append(shape("text", { x: across, y: down, ...more }, text));

  const power = 10 ** Math.floor(Math.log10(top / 5));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * 5.001 >= top);
  for (let count = 0; count * step <= top * 1.0001; count++) {
    svg.append(inked(`M${left} ${y(count * step)}H${right}`, count ? 0.13 : 0.7));
    write(String(Number((count * step).toPrecision(6))), left - 6, y(count * step) + 4, { "text-anchor": "end" });
  }
  for (const [place, label] of ticks) {
    svg.append(inked(`M${x(place)} ${floor}v4`, 0.7));
    write(label, x(place), floor + 18);
  }
  if (xLabel) write(xLabel, x(0.5), floor + 37);
  write(yLabel, -(ceiling + floor) / 2, 12, { transform: "rotate(-90)" });
  return { svg, x, y, write, floor, ceiling };
}

// Centres for labels, each [place, width] and in order, moved just enough to keep off one another and the edges.
function apart(labels, room) {
  const centres = labels.map(([place]) => place);
  for (let round = 0; round < 30; round++) {
    labels.forEach(([, width], at) => {
      const overlap = at ? (width + labels[at - 1][1]) / 2 - (centres[at] - centres[at - 1]) : 0;
      if (overlap > 0) [centres[at - 1], centres[at]] = [centres[at - 1] - overlap / 2, centres[at] + overlap / 2];
      centres[at] = Math.min(Math.max(centres[at], width / 2), room - width / 2);
    });
  }
  return centres;
}

// Each of `series` is {label, style, points}, and may be `tinted`, or `dotted` at its end. `marks` are [label, place].
function lineChart({ series, marks = [], ...axes }) {
  const { svg, x, y, write, floor, ceiling } = frame(axes);
  for (const { label, style, points, tinted, dotted } of series) {
    const spot = ([place, value]) => `${x(place).toFixed(2)} ${y(value).toFixed(2)}`;
    const isOffTop = (at) => (points[at]?.[1] ?? Infinity) > axes.top;
    const seen = points.filter((_, at) => !(isOffTop(at - 1) && isOffTop(at) && isOffTop(at + 1)));
    if (!seen.length) continue;
    if (tinted) {
      const d = `M${x(0)} ${floor}L${points.map(spot).join(" ")}V${floor}`;
      svg.append(shape("path", { d, fill: style[0], "fill-opacity": 0.12 }));
    }
    svg.append(shape("path", { d: `M${seen.map(spot).join(" ")}`, "data-series": label, ...curveStyle(style) }));
    if (dotted) svg.append(shape("circle", { cx: x(seen.at(-1)[0]), cy: y(seen.at(-1)[1]), r: 4, fill: style[0] }));
  }
  const ordered = [...marks].sort((one, other) => one[1] - other[1]);
  const centres = apart(ordered.map(([label, place]) => [x(place), label.length * 7.5 + 10]), axes.width);
  ordered.forEach(([label, place], at) => {
    const centre = centres[at];
    svg.append(inked(`M${x(place)} ${floor}V${ceiling}`, 0.75, { "stroke-dasharray": "3 2", "data-mark": label }));
    svg.append(inked(`M${x(place)} ${ceiling}L${centre} ${ceiling - 9}`, 0.75));
    write(label, centre, ceiling - 13);
  });
  return [legend(series, "M1 7h24", curveStyle), svg];
}

// Each of `curves` is [label, a, b, style]. The last is tinted.
function betaChart({ curves, ...chart }) {
  const series = curves.map(([label, a, b, style]) => ({ label, style, ...betaCurve(a, b) }));
  series.at(-1).tinted = true;
  const top = Math.max(2, ...series.map(({ height }) => height * 1.05));
  return lineChart({ series, top, ticks: [0, 0.2, 0.4, 0.6, 0.8, 1].map((place) => [place, String(place)]), ...chart });
}

// Each of `series` is {label, style, heights}, with a height for each of `names`.
function barChart({ series, names, ...axes }) {
  const room = Math.floor((axes.width - 70) / names.length / 7.5);
  const short = (name) => (name.length > room ? `${name.slice(0, room - 1)}…` : name);
  const ticks = names.map((name, at) => [(at + 0.5) / names.length, short(name)]);
  const { svg, x, y, floor } = frame({ ...axes, ticks });
  const pitch = Math.min(((x(1) - x(0)) * 0.8) / names.length / series.length, 44);
  series.forEach(({ label, style, heights }, index) => {
    const bars = heights.map((height, at) => {
      const start = x(ticks[at][0]) + pitch * (index - series.length / 2) + 1.5;
      return `M${start} ${floor}V${y(height)}h${pitch - 3}V${floor}z`;
    });
    svg.append(shape("path", { d: bars.join(""), "data-series": label, ...barStyle(style) }));
  });
  return [legend(series, "M5 1h16v12h-16z", barStyle), svg];
}
