/* exported startClassPage */
/* global sheetDoor, startSheet, tabMemory */
// The class page: one link for everyone, whose students save their answers as a file.

async function startClassPage(page, tables) {
  const whoIsHere = tabMemory(`bayesquiz ${page.salt}`);
  const door = sheetDoor(page, (sheet, about, leave) => startSheet(sheet, about, tables, leave), whoIsHere.save);
  if (door && !(await door.openByIdentifier(whoIsHere.load()))) door.ask();
}
