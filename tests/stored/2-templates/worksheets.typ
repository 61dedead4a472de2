// Every pupil's worksheet. One of several pages gets an even number of them, so that on both
// sides of the paper no two pupils share a leaf.

#import "style.typ": *
#import "boards.typ": *
#show: handout.with(words.worksheet)

#let gap = 3mm

#let captioned(picture, size) = box(width: board-extent(picture, size).width, align(center, stack(
  spacing: 0.45em,
  board(picture, size),
  ..if picture.caption != "" { (small(picture.caption),) },
)))

#let blanks(exercise) = if exercise.blanks != () {
  set par(leading: 0.5em)
  block(
    above: 0.9em,
    exercise.blanks.map(blank => box(rich(blank))).join(h(0.9em, weak: true) + " "),
  )
}

#let ruled(lines) = for _ in range(lines) {
  block(width: 100%, height: cell-to-write + 0.5mm, spacing: 0mm, stroke: (bottom: hairline))
}

// What the boards leave of the page's width, if those that are only read have cells of this size.
#let room-beside(boards, size) = {
  let width(picture) = {
    board-extent(picture, if picture.writable { cell-to-write } else { size }).width
  }
  text-width - boards.map(width).sum(default: 0mm)
}

// In one row if they fit, with smaller cells for reading if that helps; else in pairs.
#let board-rows(boards) = {
  let gaps = calc.max(boards.len() - 1, 1)
  let size = (cell-to-write, cell-to-read).find(size => room-beside(boards, size) >= gap * gaps)
  align(center, grid(
    columns: if size == none { 2 } else { boards.len() },
    column-gutter: if size == none { 8mm } else {
      calc.min(room-beside(boards, size) / gaps, 12mm)
    },
    row-gutter: 1em,
    align: center + bottom,
    ..boards.map(each => captioned(each, if each.writable or size == none { cell-to-write } else {
      size
    })),
  ))
}

// The boards stand beside the question if they leave it room, and below it if not.
#let exercise(number, it) = block(breakable: false, width: 100%, above: 1.5em, {
  let boards = it.at("boards", default: ())
  let room = room-beside(boards, cell-to-write)
  let aside = if "level" in it [#words.level #it.level]
  let question = numbered-heading(number, it.title, aside: aside) + par(rich(it.text))
  if boards != () and boards.len() <= 2 and room > 16 * type-size {
    grid(
      columns: (1fr, ..boards.map(_ => auto)),
      column-gutter: 6mm,
      align: (top, ..boards.map(_ => bottom)),
      question + blanks(it),
      ..boards.map(each => captioned(each, cell-to-write)),
    )
  } else {
    question
    if boards != () { board-rows(boards) }
    if it.at("formula", default: ()) != () {
      block(width: 100%, fill: tint, inset: 0.7em, radius: 1mm, formula-lines(it.formula))
    }
    blanks(it)
    ruled(it.at("lines", default: 0))
  }
})

#let name-line(pupil) = block(above: 1.3em, below: 1.2em, grid(
  columns: (auto, 1fr, auto, 3.5em, auto, 5em),
  column-gutter: (0.4em, 1em, 0.4em, 1em, 0.4em),
  align: bottom,
  inset: (bottom: 0.3em),
  stroke: (x, _) => if calc.odd(x) { (bottom: hairline) },
  small(words.name),
  text(
    size: if pupil.name.clusters().len() > 36 { 1em } else { 1.15em }, // to keep to one line
    weight: "bold",
    pupil-name(pupil.name),
  ),
  small(words.class),
  [],
  small(words.date),
  [],
))

// As many empty boards as the rest of the page holds.
#let rough-work = block(height: 1fr, width: 100%, above: 0mm, layout(room => {
  let (width, height) = extent(6, 6, cell-to-write)
  let heading-height = 3.5 * type-size
  let across = calc.floor((room.width + gap) / (width + gap))
  let down = calc.floor((room.height - heading-height + gap) / (height + gap))
  if down > 0 {
    let between = calc.min((room.width - across * width) / (across - 1), 20mm)
    grid(
      columns: across, rows: (heading-height, auto), column-gutter: between, row-gutter: (0mm, gap),
      grid.cell(colspan: across, align: bottom, inset: (bottom: 0.7em), text(
        size: 1.15em,
        weight: "bold",
        words.rough_work,
      )),
      ..(empty-board(6, 6, cell-to-write),) * (across * down),
    )
  }
}))

#let begins(pupil) = label("begins-" + str(pupil.number))
#let ends(pupil) = label("ends-" + str(pupil.number))

// Each later page repeats the rule, since the pages may come apart.
#let reminder(pupil) = context if here().page() > locate(begins(pupil)).page() {
  set text(size: 0.82em)
  set par(leading: 0.45em)
  let rule = content.rule
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.6em), {
    code(rule.code) + h(0.6em)
    (rule.birth, rule.survival, rule.edges).map(rich).join(" ")
  })
}

#for pupil in content.pupils {
  let variant = [#words.variant #pupil.variant]
  let owner = if (
    pupil.name.clusters().len() in range(1, if large { 25 } else { 60 })
  ) [#pupil.name · ]
  set page(
    margin: (top: if large { 32mm } else { 22mm }),
    header: reminder(pupil),
    header-ascent: 4mm,
    footer: footer[#owner#variant · #words.seed #content.seed],
  )
  counter(page).update(1)
  v(if large { -17mm } else { -7mm })
  masthead(words.worksheet, text(size: 1.25em, weight: "bold", variant))
  name-line(pupil)
  [#metadata(none)#begins(pupil)]
  rule-box
  if content.notice != "" { par(rich(content.notice)) }
  for (number, it) in pupil.exercises.enumerate(start: 1) { exercise(number, it) }
  block(breakable: false, above: 1.5em, {
    exercise(pupil.exercises.len() + 1, pupil.workbook)
    [#metadata(none)#ends(pupil)]
  })
  rough-work
  context {
    let pages = locate(ends(pupil)).page() - locate(begins(pupil)).page() + 1
    if pages > 1 and calc.odd(pages) { pagebreak() + rough-work }
  }
}
