/* exported verdictWords, showVerdict, verdictPlaces */
// A verdict in words, and putting those words beside the blank that they are about.

const HEADLINES = {
  right: "✓ Right.",
  carried: "↳ Right method.",
  coarse: "≈ Nearly.",
  mistake: "✗ Not right.",
  wrong: "✗ Not right.",
  review: "? Look again.",
  blank: "– Empty.",
};

// The sentence after the headline. Only the page's own feedback is markup: an entry is quoted as text.
function verdictWords(judged, { kind, digits, feedback, range }) {
  const { verdict, mistake, unreadable, figures, value, inFull, slips, doubtful } = judged;
  const words = document.createElement("span");
  if (verdict === "mistake") words.innerHTML = feedback[mistake] ?? "";
  else if (slips) words.textContent = `This follows from your slip in ${slips.join(", ")}. Put that right, and redo this step.`;
  else if (inFull) words.textContent = `To ${digits} figures: ${inFull}.`;
  else if (verdict === "review") words.textContent = unreadable ?? range?.message ?? "It cannot have this value.";
  else if (verdict === "coarse" && judged.isShort) words.textContent = "Two figures cannot settle this one: give a third.";
  else if (verdict === "coarse") words.textContent = `Too few figures: give ${digits}, or a fraction.`;
  else if (verdict === "wrong" && judged.shown) {
    words.textContent = `Read as ${judged.shown}.${judged.isPartly ? " Part of it is right." : ""}`;
  } else if (verdict === "wrong" && figures && value.d !== 1n) {
    if (kind === "exact") words.textContent = "This one needs the exact value.";
    else if (figures < digits && judged.isNear) words.textContent = `If you rounded, give ${digits} significant figures.`;
  }
  if (doubtful?.length) words.append(`${words.textContent && " "}It builds on ${doubtful.join(", ")}: put that right first.`);
  return words;
}

// A blank's note, and for a table cell also a line under its row: side by side, cells are too narrow for a sentence.
// The styles show one or the other.
function verdictPlaces(box) {
  const note = box.closest(".practice").querySelector(`#note-${box.name}`);
  const row = box.closest("tr");
  if (!row) return [note];
  if (!row.nextElementSibling?.matches(".remarks")) {
    const below = row.parentElement.insertRow(row.sectionRowIndex + 1);
    below.className = "remarks";
    Object.assign(below.insertCell(), { colSpan: row.cells.length, ariaLive: "polite" });
    for (const { name } of row.querySelectorAll("input")) {
      below.cells[0].appendChild(document.createElement("div")).dataset.label = name;
    }
  }
  return [note, row.nextElementSibling.querySelector(`[data-label="${box.name}"]`)];
}

// With no verdict, takes away the last one.
function showVerdict(box, verdict, words) {
  const bold = (text) => {
    const headline = Object.assign(document.createElement("b"), { textContent: text });
    headline.dataset.verdict = verdict;
    return headline;
  };
  const [note, line] = verdictPlaces(box);
  note.replaceChildren(...(verdict ? [bold(HEADLINES[verdict]), " ", words] : []));
  line?.replaceChildren(...(words?.textContent ? [bold(box.name), " ", words.cloneNode(true)] : []));
  const isMarked = verdict && box.dataset.kind;
  box.ariaInvalid = isMarked ? String(verdict !== "right") : null;
  if (isMarked) box.dataset.verdict = verdict;
  else delete box.dataset.verdict;
}
