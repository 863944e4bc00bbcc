/* exported sketchCurve, spreadForHeight */
// The curve that a sketch shows for a peak and a spread: a Beta, a Gamma or a Normal, whichever has the prior's range.

// The number between two positive ones at which `isTooSmall` turns false.
function crossing(least, most, isTooSmall) {
  for (let step = 0; step < 30; step++) {
    const middle = Math.sqrt(least * most);
    [least, most] = isTooSmall(middle) ? [middle, most] : [least, middle];
  }
  return most;
}

// The density at x, as a share of the density at the peak.
function sketchShape(family, peak, spread) {
  const logRatio = (value, atPeak, power) => (power ? power * Math.log(value / atPeak) : 0);
  if (family === "gamma" && peak >= 0) {
    const rate = (peak + Math.hypot(peak, 2 * spread)) / (2 * spread ** 2);
    return (x) => (x < 0 ? 0 : Math.exp(logRatio(x, peak, peak * rate) - rate * (x - peak)));
  }
  if (family !== "beta" || peak < 0 || peak > 1) return (x) => Math.exp(-(((x - peak) / spread) ** 2) / 2);
  const variance = (n) => ((1 + peak * n) * (1 + (1 - peak) * n)) / ((n + 2) ** 2 * (n + 3));
  const count = crossing(1e-3, 1e9, (n) => variance(n) > spread ** 2);
  return (x) =>
    x < 0 || x > 1 ? 0 : Math.exp(logRatio(x, peak, peak * count) + logRatio(1 - x, 1 - peak, (1 - peak) * count));
}

// Points [x, density] along the curve, which has an area of 1.
function sketchCurve(family, peak, spread) {
  const [REACH, STEPS] = [8, 40];
  const shape = sketchShape(family, peak, spread);
  const places = Array.from({ length: 2 * REACH * STEPS + 1 }, (_, at) => peak + (at / STEPS - REACH) * spread);
  const area = places.reduce((sum, x) => sum + (shape(x) * spread) / STEPS, 0);
  return places.map((x) => [x, shape(x) / area]);
}

function spreadForHeight(family, peak, height, least, most) {
  return crossing(least, most, (spread) => sketchCurve(family, peak, spread).some(([, y]) => y > height));
}
