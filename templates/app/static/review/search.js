// Narrows the class as its search box is typed in. Enter opens the first student who is left.
const form = document.getElementById("Search");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...document.querySelectorAll("#Class tbody tr")].map((row) => [row, plain(`${row.textContent} ${row.dataset.email}`)]);

function narrow() {
  const words = plain(form.elements.find.value).split(/\s+/);
  for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
  const found = rows.filter(([row]) => !row.hidden).length;
  document.getElementById("Found").textContent = found === 1 ? "1 student" : `${found || "No"} students`;
}

form?.addEventListener("input", narrow);
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("#Class tbody tr:not([hidden]) a")?.click();
});
