/* exported betaDensity, betaMode, betaCurve, logPosterior */
// The only probability that a page works out for itself. It is all done in logarithms, so that 1,000 tosses neither
// overflow nor vanish.

// Stirling's series, after stepping up to where it is accurate.
function logGamma(x) {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

// The logarithm of base to the power count, where anything to the power 0 is 1.
const logPower = (base, count) => (count ? count * Math.log(base) : 0);

function betaDensity(a, b) {
  const scale = logGamma(a + b) - logGamma(a) - logGamma(b);
  return (x) => Math.exp(scale + logPower(x, a - 1) + logPower(1 - x, b - 1));
}

// Null for a flat or U-shaped density.
function betaMode(a, b) {
  if (a > 1 && b > 1) return (a - 1) / (a + b - 2);
  if ((a === 1 && b === 1) || (a < 1 && b < 1)) return null;
  return a > b ? 1 : 0;
}

// Points along the density, close together around its hump and at the edges, and the height that shows its shape.
function betaCurve(a, b) {
  const density = betaDensity(a, b);
  const mean = a / (a + b);
  const sd = Math.sqrt((mean * (1 - mean)) / (a + b + 1));
  const places = [betaMode(a, b) ?? mean];
  for (let step = 0; step <= 200; step++) places.push(step / 200, mean + (step / 10 - 10) * sd);
  for (let near = 0.02; near > 1e-5; near /= 1.5) places.push(near, 1 - near);
  const inside = places.filter((x) => x >= 0 && x <= 1).sort((one, other) => one - other);
  const points = inside.map((x) => [x, density(x)]);
  // A density that is infinite at an edge runs off the top of the chart.
  const margin = Math.min(1 / 80, sd / 2);
  const counted = points.filter(([x]) => (a >= 1 || x >= margin) && (b >= 1 || x <= 1 - margin));
  return { points, height: Math.max(...counted.map(([, y]) => y)) };
}

// Each hypothesis's log probability, given how often each outcome was seen; NaN if the data are impossible.
function logPosterior(prior, likelihoods, counts) {
  const logs = prior.map((weight, row) =>
    likelihoods.reduce((sum, column, at) => sum + logPower(column[row], counts[at]), Math.log(weight)),
  );
  const largest = Math.max(...logs);
  const total = largest + Math.log(logs.reduce((sum, each) => sum + Math.exp(each - largest), 0));
  return logs.map((each) => each - total);
}
