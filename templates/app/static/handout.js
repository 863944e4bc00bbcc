// The files of a route are made when it is first chosen, and this finishes that click. A reload does not repeat it.
if (location.hash === "#Download") {
  history.replaceState(null, "", location.pathname + location.search);
  document.querySelector("#Steps [data-download]")?.click();
}
