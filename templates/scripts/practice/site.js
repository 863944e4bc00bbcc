/* exported startSite */
/* global practiceProgress, browserStore */
// A page among others: the reader's progress in all of them, kept by the browser or by the course system around it.

function startSite(isInCourse) {
  const courseStore = isInCourse ? storeAround() : null;
  const store = courseStore ?? browserStore();
  const progress = practiceProgress(store);

  function storeAround() {
    try {
      return parent.courseStore;
    } catch {
      // The page was opened from a disk, where each file is its own site.
      return null;
    }
  }

  function showTallies() {
    for (const tally of document.querySelectorAll("[data-keys]")) {
      const keys = tally.dataset.keys.split(" ");
      const solved = progress.countSolved(keys);
      tally.textContent = `${solved} of ${keys.length} solved${tally.dataset.where}`;
      tally.classList.toggle("done", solved === keys.length);
    }
  }

  showTallies();
  progress.onChange(showTallies);
  // Back brings the page as it was left, with none of the progress since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  if (courseStore) {
    // Resetting would take away credit.
    document.querySelector("#Progress > button")?.setAttribute("hidden", "");
    document.querySelector("#Progress span")?.replaceChildren("Your course keeps your progress, and the share that you have solved.");
    // Many sites refuse to be shown in a frame.
    for (const link of document.querySelectorAll("a[href]")) if (link.origin !== location.origin) link.target = "_blank";
  }
  return progress;
}
