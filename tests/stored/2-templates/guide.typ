// The guide to building the workbook by hand, in Excel or in Calc.

#import "style.typ": *
#import "boards.typ": rule-box
#import "figures.typ": *

#let guide = content.guide
#show: handout.with(guide.title)
#set page(footer: footer[#words.title · #guide.title])

// A step's heading stays on one page with `body`.
#let step(name, body) = block(breakable: false, width: 100%, above: 1.6em, {
  let aside = if name in content.ready { guide.ready }
  let number = content.steps.position(each => each == name) + 1
  numbered-heading(number, guide.at(name).title, aside: aside)
  body
})

#let programs(excel, calc) = block(breakable: false, grid(
  columns: (auto, 1fr),
  inset: (x: 0.5em, y: 0.5em),
  fill: tint,
  row-gutter: 1.5pt,
  strong[Excel], excel,
  strong[Calc], calc,
))
#let in-both(say) = programs(rich(say.excel), rich(say.calc))

#let typed(formula) = programs(formula-lines(formula.excel), formula-lines(formula.calc))

#let listing(heads, rows) = table(
  columns: heads.len(),
  align: left,
  inset: (x: 0.6em, y: 0.38em),
  stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(170) }),
  table.header(..heads.map(small)),
  ..rows.flatten(),
)

// Side by side, unless the print is large.
#let pair(one, other) = if large { one + align(center, other) } else {
  grid(
    columns: (1fr, auto),
    column-gutter: 8mm,
    inset: (right: 6mm),
    one, other,
  )
}

#masthead(guide.title, none)
#block(above: 1.1em, below: 1.1em, rich(guide.intro))
#rule-box

#let say = guide.sheets
#step("sheets", pair(
  par(rich(say.text)) + par(rich(say.more)),
  align(center, stack(spacing: 0.5em, sheet-sketch(content.sketch, false), small(rich(
    say.caption,
  )))),
))

#let say = guide.names
#step("names", {
  par(rich(say.text))
  align(center, listing(
    (say.cells, say.name, say.value, say.meaning),
    content.names.map(it => (code(it.cells), strong(code(it.name)), code(it.value), it.meaning)),
  ))
})
#block(sticky: true, rich(say.more))
#in-both(say)

#let say = guide.border
#step("border", {
  par(rich(say.text))
  if content.wraps { torus-figure((say.flat, say.tube, say.ring)) }
})
#if content.wraps {
  block(
    breakable: false,
    par(rich(say.more))
      + pair(
        align(center, listing(
          (say.cell, say.formula, say.copies),
          content.border.map(it => (it.cell, it.formula, it.copies).map(code)),
        )),
        sheet-sketch(content.sketch, true),
      ),
  )
}

#step("format", par(rich(guide.format.text)) + in-both(guide.format))

#let say = guide.formula
#let decision = par(rich(say.text)) + flowchart(say)
#if content.count_formula == none { step("formula", decision) } else {
  step("formula", par(rich(say.count_text)) + typed(content.count_formula))
  par(rich(say.count_more))
  block(breakable: false, decision)
}
#block(sticky: true, rich(say.type))
#typed(content.formula)
#rich(say.more)

#let say = guide.copies
#step("copies", par(rich(say.text)) + in-both(say) + par(rich(say.more)))

#let say = guide.onward
#step("onward", par(rich(say.text + " " + say.more)) + in-both(say))
