/* exported startReading */
/* global keepWidePartsFitted */
// What any page of notes needs: wide maths and tables that fit, and the reader's place in the contents.

function startReading() {
  keepWidePartsFitted();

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
