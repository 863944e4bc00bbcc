// Sheets, keys and solutions on paper. Whatever a teacher or student wrote arrives here as a string.

#let thin = 0.5pt + luma(120)
#let grey = luma(75)
#let quiet(body) = text(size: 9pt, fill: grey, body)
#let bold = text.with(weight: "bold")
#let indent = 15mm

// `fonts` are the system's, for characters that Typst's own fonts lack.
#let pages(title, stamp, paper, fonts, body) = {
  set document(title: title, keywords: stamp, date: none)
  set page(paper: paper, margin: (x: 20mm, top: 22mm, bottom: 18mm))
  // The maths font has the same upright letters, so words and formulas share one font. It has no italic words, and its
  // Greek is not for spelling with.
  let (maths, words, rest) = ("New Computer Modern Math", "New Computer Modern", "Libertinus Serif")
  set text(font: (..fonts, (name: maths, covers: regex("[^\u{100}-\u{52f}]")), words, maths, rest), size: 10.5pt, ligatures: false)
  show emph: set text(font: (..fonts, words, maths, rest))
  set par(linebreaks: "simple", leading: 0.72em, spacing: 1.1em)
  body
}

// Prose

#let typed(body) = text(font: "DejaVu Sans Mono", size: 0.85em, body)
#let framed(body) = box(stroke: thin, inset: 0.3em, text(top-edge: "bounds", bottom-edge: "bounds", body))
#let aside(body) = block(stroke: (left: thin), inset: (left: 8pt, y: 2pt), body)
#let hint(body) = text(size: 9.5pt, { emph("Hint."); " "; body })

#let fitted(formula) = layout(room => {
  let width = measure(formula).width
  if width <= room.width { return formula }
  scale(room.width / width * 100%, reflow: true, block(width: width, formula))
})

#let whole(body) = block(width: 100%, breakable: false, body)

// A table that no page could hold must break, or its last rows would be lost.
#let whole-if-it-fits(body) = layout(room => {
  block(width: 100%, breakable: measure(body, width: room.width).height > room.height - 25mm, body)
})

#let data(header, cells, aligns) = align(center, table(
  columns: header.len(),
  align: aligns.map(side => side + horizon),
  inset: (x: 7pt, y: 4.5pt),
  stroke: (_, y) => if y == 0 { (bottom: thin) },
  table.header(..header.map(bold)),
  ..cells,
))

#let plot(svg, description) = align(center, image(bytes(svg), format: "svg", alt: description, width: 92mm))
#let undrawn(description) = block(breakable: false, quiet("Figure, not drawn: " + description))

// Questions

#let opening(body) = block(sticky: true, width: 100%, body)

#let exercise(title, worth) = block(sticky: true, width: 100%, above: 7mm, below: 3.5mm, inset: (right: 20mm), {
  place(top + right, dx: 20mm, dy: 2pt, quiet(worth))
  heading(level: 2, text(size: 12pt, title))
})

#let ask(label, worth, body) = block(sticky: true, width: 100%, above: 4.5mm, inset: (left: indent, right: 18mm), {
  place(top + left, dx: -indent, bold(size: if label.clusters().len() > 5 { 8pt } else { 1em }, label))
  place(top + right, dx: 18mm, dy: 1pt, quiet(worth))
  body
})

// Boxes to write in. Reading a scan takes ink beside a box for the student's, so nothing may be printed within 2 mm
// of one.

#let working = 6mm

// The place of whatever starts here goes on record.
#let spot(label, role, width, height) = [#metadata((label, role, width, height))<box>]
#let frame(label, role, width, height, ..body) = rect(width: width, height: height, stroke: 0.7pt, inset: 0pt, {
  place(top + left, spot(label, role, width, height))
  body.pos().join()
})
#let labelled(label, ..rest) = frame(label, ..rest, place(top + left, dy: -4.7mm, text(size: 8pt, fill: grey, label)))

#let tenths(..lengths) = lengths.pos().map(length => str(int(calc.round(length.mm() * 10)))).join(" ")
// A function of its own, so that Typst reuses its result for sheets that are laid out alike.
#let listed(boxes, places) = for ((label, role, width, height), at) in boxes.zip(places) {
  ";" + str(at.page) + " " + role + " " + tenths(at.x, at.y, width, height) + " " + label
}

// Leaves the boxes' places in the file's description, for `make` to take out.
#let report-boxes = context {
  let found = query(<box>)
  let boxes = listed(found.map(each => each.value), found.map(content.location).map(location.position))
  let size = tenths(page.width, page.height) + " " + str(counter(page).final().first())
  set document(description: "bayesquiz-boxes " + size + boxes + "!")
}

#let answer-box(label, form, room, long: false) = {
  let width = if long { 92mm } else { 46mm }
  block(width: 100%, height: 20mm + room * working, above: 1.5mm, below: 5mm, breakable: false, {
    place(bottom + right, labelled(label, if long { "line" } else { "number" }, width, 16mm))
    if form != "" { place(bottom + right, dx: -width - 3mm, dy: -18.7mm, quiet(form)) }
  })
}

#let writing-room(label, room) = block(above: 5mm, below: 5mm, inset: (left: indent), layout(size => {
  frame(label, "writing", size.width, 36mm + room * working)
}))

#let to-sketch(label, axes) = align(center, context {
  let (width, height) = measure(axes)
  block(width: width, breakable: false, { place(top + left, spot(label, "sketch", width, height)); axes })
})

#let options-form(form) = block(sticky: true, above: 3.2mm, below: 4.5mm, inset: (left: indent), quiet(form))

// With a label, each option has a box to tick.
#let options(lettered, label) = for (at, (letter, body)) in lettered.enumerate(start: 1) {
  let gap = if label == none { 3.2mm } else { 5.5mm }
  block(sticky: at < lettered.len() or label == none, above: 3.2mm, below: gap, inset: (left: indent + 14mm), {
    if label != none { place(dx: -14mm, dy: -1mm, frame(label, "tick", 4.5mm, 4.5mm)) }
    place(dx: -6mm, bold(letter))
    body
  })
}

#let cell-blank(label) = block(width: 100%, height: 17.5mm, inset: (top: 3.5mm), layout(size => {
  labelled(label, "cell", calc.min(size.width, 46mm), 14mm)
}))

#let to-fill(header, cells, room) = block(inset: (left: indent, bottom: room * working + 2mm), table(
  columns: (auto,) + (1fr,) * (header.len() - 1),
  align: center + horizon,
  inset: 2mm,
  stroke: none,
  fill: (_, y) => if y == 0 { luma(240) },
  table.header(..header.map(cell => { show math.equation: box; text(size: 9.5pt, cell) })),
  ..cells,
))

#let id-boxes(count) = box(baseline: 3mm, frame("", "id", count * 7.5mm, 11mm, for at in range(1, count) {
  place(top + left, dx: at * 7.5mm, line(angle: 90deg, length: 11mm, stroke: 0.7pt))
}))

// Whole documents

#let running(left, right) = quiet({ left; h(6mm); h(1fr); box(right) })
#let whose(name, id) = { box(name); if name != "" and id != "" { h(0.8em) }; box(id) }
#let write-on(label, width) = { label; " "; box(width: width, stroke: (bottom: thin)) }

// A header looks the name up in the mark that ends the student's pages. Were the name part of the page's settings,
// no layout could be reused for the next student.
#let mark-owner(name, id) = [#metadata((name + "\u{2003}" + id).trim())<owner>]
#let owner = context query(selector(<owner>).after(here())).first().value

#let cover-page(exercises) = {
  v(12mm)
  table(columns: (1fr, auto), inset: (x: 0mm, y: 3mm), stroke: (_, y) => (bottom: thin), ..exercises.flatten())
  v(12mm)
  align(center, bold("Do not turn over until you are told to."))
  pagebreak()
}

// A coded copy has `id-cells` on every page, so that even photocopies of one paper can be told apart.
// `cover` lists the exercises, each with its worth, and is empty if there is to be no cover page.
#let sheet(title, name, id, id-cells, facts, instructions, cover, body) = {
  let coded = id-cells > 0
  set page(
    margin: (x: 20mm, top: if coded { 32mm } else { 22mm }, bottom: 20mm),
    header: if coded {
      pad(x: 2mm, quiet({ write-on("Name", 1fr); h(4mm); "Student id"; h(3mm); id-boxes(id-cells) }))
    } else { context if here().page() > 1 { pad(x: 2mm, running(title, owner)) } },
    footer: align(center, quiet(context {
      if coded { query(<owner>).map(mark => mark.value).join(); h(2em) }
      [Page #here().page() of #counter(page).final().first()]
    })),
  )
  heading(text(size: 17pt, title))
  block(above: 5mm, width: 100%, inset: (bottom: 3mm), stroke: (bottom: 0.7pt), {
    text(size: 12pt, whose(bold(name), id))
    h(1fr)
    facts.map(box).join(h(1.2em))
  })
  instructions
  if coded { " Write your id at the top of every page, one character to a box." }
  if cover.len() > 0 { cover-page(cover) }
  body
  mark-owner(name, id)
  report-boxes
}

// An email address must be able to break, or it would run into the next column.
#let breakable(word) = word.replace(regex("[.@_]"), mark => "\u{200b}" + mark.text)
#let column-title((name, id)) = { bold(breakable(name)); if id != "" { "\n" + breakable(id) } }

// A key that ran into the next column could be taken for another student's, so what is too wide breaks anywhere.
#let too-wide(text) = (" " in text or text.len() > 15) and measure(text).width > 26mm
#let anywhere(word) = if too-wide(word) { word.clusters().join("\u{200b}") } else { word }
#let wrapped(cell) = cell.replace("\u{a0}", " ", count: 1).split(" ").map(words => {
  if too-wide(words) { words.split("\u{a0}").map(anywhere).join(" ") } else { words }
}).join(" ")

// A column for each sheet. A row is an exercise's title, or a blank's label, name, points and keys.
#let key(title, owners, rows) = page(header: running(title, "Key: not for students"), {
  set text(size: 9pt)
  context {
    // Fitting a row's height to its cells is slow, so it is kept for the rows that need it.
    let tall = rows.map(row => type(row) == str or row.any(too-wide))
    grid(
      columns: (9mm, 29mm, 12mm) + (1fr,) * owners.len(),
      rows: (auto, ..tall.map(is-tall => if is-tall { auto } else { 14.2pt })),
      inset: 4pt,
      stroke: (bottom: 0.3pt + luma(190)),
      ..range(owners.len()).map(at => grid.vline(x: 3 + at, stroke: thin)),
      grid.header([], [], quiet("Points"), ..owners.map(column-title)),
      ..for (row, is-tall) in rows.zip(tall) {
        if type(row) == str {
          (grid.cell(colspan: 3 + owners.len(), fill: luma(240), bold(row)),)
        } else if is-tall { row.map(wrapped) } else { row }
      },
    )
  }
})

// Not a heading, which would have to be laid out again for each student, and which joining the files would lose.
#let solved(title, worth) = block(sticky: true, breakable: false, above: 7mm, below: 3.5mm, {
  bold(size: 12pt, title); h(6mm); h(1fr); box(quiet(worth))
})

#let answers(keys) = block(sticky: true, width: 100%, fill: luma(243), inset: 6pt, text(size: 9.5pt, {
  keys.map(((label, key)) => "(" + label + ")\u{a0}\u{a0}" + key).join("\u{2003} ")
}))

#let solutions(title, name, id, body) = page(header: running(title + ": solutions", owner), {
  set text(size: 10pt)
  text(size: 14pt, whose(bold(name), id))
  body
  mark-owner(name, id)
})
