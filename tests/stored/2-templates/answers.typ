// The answer key: how to mark, and then a panel of answers for each variant.

#import "style.typ": *
#import "boards.typ": *
#import "rubric-table.typ": rubric-table
#show: handout.with(words.answers)
#set page(footer: footer[#words.answers · #words.for_teacher · #words.seed #content.seed])

#let cell = if large { 4mm } else { 2.7mm }
#let gap = if large { 3mm } else { 1.9mm }

#let answer(number, it) = {
  set text(size: 0.85em)
  set par(leading: 0.45em, spacing: 0.6em)
  par(strong[#number. #it.title])
  if it.boards != () { par(it.boards.map(each => board(each, cell)).join(h(gap))) }
  par(rich(it.text))
}

#let panel(pupil) = block(breakable: large, above: 1.2em, {
  let answers = (..pupil.exercises, pupil.workbook).enumerate(start: 1)
  let columns = if large { 2 } else { 3 }
  grid(
    columns: (1fr,) * columns,
    inset: (x: 0.4em, y: 0.5em),
    stroke: (bottom: hairline),
    grid.header(grid.cell(
      colspan: columns,
      fill: tint,
      stroke: (top: 0.8pt),
      strong[#words.variant #pupil.variant] + h(1em) + pupil-name(pupil.name),
    )),
    ..answers.map(each => grid.cell(breakable: false, answer(..each))),
  )
})

// The key of a large class is set in several parts.
#let pages-before = content.at("pages_before", default: 0)
#counter(page).update(pages-before + 1)

#if pages-before == 0 {
  masthead(words.answers, strong(words.for_teacher))
  rule-box
  rubric-table(content.rubric)
  block(above: 1.2em, sticky: true, text(size: 1.15em, weight: "bold", words.marking))
  for note in content.notes {
    par(strong[#note.number. #note.title.] + " " + rich(note.text))
  }
  par(rich(words.marking_books))
}

#for pupil in content.pupils { panel(pupil) }
