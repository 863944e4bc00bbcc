/* exported fitWideParts, keepWidePartsFitted */
// Maths that is wider than its place is set smaller, and scrolls by itself if that is not enough. So do tables.

function fitWideParts() {
  const SMALLEST = 0.75;
  const formulas = [...document.querySelectorAll("math:not(svg math, .to-fill thead math)")];
  for (const math of formulas) {
    math.classList.remove("wide");
    math.style.removeProperty("--fit");
  }
  const tooWide = () =>
    formulas
      .map((math) => [math, roomFor(math) / Math.max(math.scrollWidth, math.getBoundingClientRect().width)])
      .filter(([, share]) => share > 0 && share < 0.999);
  for (const [math, share] of tooWide()) math.style.setProperty("--fit", Math.max(share * 0.97, SMALLEST));
  for (const [math] of tooWide()) math.classList.toggle("wide", !math.closest(".display"));
  // A keyboard can scroll only what it can reach.
  const boxes = [...document.querySelectorAll(".display, .table, math.wide")];
  const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth);
  boxes.forEach((box, at) => (scrolls[at] ? box.setAttribute("tabindex", 0) : box.removeAttribute("tabindex")));
}

// The width of the line that a formula stands in, less the full stop that is tied to it.
function roomFor(math) {
  let block = math.parentElement;
  while (!block.clientWidth && block.parentElement) block = block.parentElement;
  const { paddingLeft, paddingRight, fontSize } = getComputedStyle(block);
  if (block.matches("td, th")) return Infinity;
  const stop = math.parentElement.style.whiteSpace ? parseFloat(fontSize) / 2 : 0;
  return block.clientWidth + 1 - parseFloat(paddingLeft) - parseFloat(paddingRight) - stop;
}

function keepWidePartsFitted() {
  let width = innerWidth;
  // A phone's keyboard and address bar change only the height.
  addEventListener("resize", () => width !== (width = innerWidth) && fitWideParts());
  addEventListener("toggle", fitWideParts, true);
  addEventListener("load", () => document.fonts.ready.then(fitWideParts));
}
