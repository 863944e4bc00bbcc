/* exported startReading, fitWideParts */
// What any page of notes needs: wide maths and tables that scroll by themselves, and the reader's place in the contents.

function fitWideParts() {
  const inline = [...document.querySelectorAll("article :is(p, li) > math")];
  for (const math of inline) math.classList.remove("wide");
  // The paragraphs of feedback run on from its verdict, and have no width of their own.
  const room = (math) => (math.closest(".note, .remarks") ?? math.parentElement).clientWidth;
  const wide = inline.filter((math) => math.getBoundingClientRect().width > room(math));
  for (const math of wide) math.classList.add("wide");
  // A keyboard can scroll only what it can reach.
  const boxes = [...document.querySelectorAll(".display, .table, math.wide")];
  const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth);
  boxes.forEach((box, at) => (scrolls[at] ? box.setAttribute("tabindex", 0) : box.removeAttribute("tabindex")));
}

function startReading() {
  addEventListener("resize", fitWideParts);
  addEventListener("toggle", fitWideParts, true);
  addEventListener("load", () => document.fonts.ready.then(fitWideParts));

  const links = [...document.querySelectorAll("nav a")];
  const isPassed = (link) => {
    const heading = document.getElementById(link.getAttribute("href").slice(1));
    return heading.getBoundingClientRect().top < innerHeight / 4;
  };
  addEventListener("scroll", () => {
    const current = links.findLast(isPassed);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  });
}
