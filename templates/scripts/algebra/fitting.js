/* exported leastError */
// How well one choice of roundings can explain an entry, as in grader/algebra/fitting.py, which gives the reasons.
function leastError(errors, count, settings) {
  const dot = (one, other) => one.reduce((sum, each, at) => sum + each * other[at], 0);
  const greatest = (numbers) => Math.max(...numbers.map(Math.abs));

  function leastSquares(slopes, left) {
    const rows = slopes.map((one) => [...slopes.map((other) => dot(one, other)), -dot(one, left)]);
    const damping = settings.damping * (Math.max(...rows.map((row, at) => row[at])) || 1);
    rows.forEach((row, at) => (row[at] += damping));
    for (const [at, pivot] of rows.entries()) {
      for (const row of rows.filter((each) => each !== pivot)) {
        const times = row[at] / pivot[at];
        pivot.forEach((other, column) => (row[column] -= times * other));
      }
    }
    return rows.map((row, at) => row.at(-1) / row[at]);
  }

  function improved([...moves], left, slopes) {
    for (const free = [...moves.keys()]; free.length; ) {
      const steps = leastSquares(free.map((at) => slopes[at]), left);
      const wanted = free.map((at, place) => moves[at] + steps[place]);
      if (greatest(wanted) <= 1) return moves.map((move, at) => wanted[free.indexOf(at)] ?? move);
      const place = wanted.map(Math.abs).indexOf(greatest(wanted));
      const [[furthest], limit] = [free.splice(place, 1), wanted[place] > 0 ? 1 : -1];
      left = left.map((error, at) => error + slopes[furthest][at] * (limit - moves[furthest]));
      moves[furthest] = limit;
    }
    return moves;
  }

  let moves = Array(count).fill(0);
  let left = errors(moves);
  let least = greatest(left);
  const slopesOf = (_, at) =>
    errors(moves.map((move, each) => move + settings.nudge * (each === at))).map((after, point) => (after - left[point]) / settings.nudge);
  for (let round = 0; round < settings.rounds && least > settings.exact; round++) {
    moves = improved(moves, left, moves.map(slopesOf));
    left = errors(moves);
    least = Math.min(least, greatest(left));
  }
  return least;
}
