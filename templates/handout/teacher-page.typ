// The page for the teacher: aims, a worked example, the timing, the points, and more to do.

#import "style.typ": *
#import "boards.typ": *
#import "rubric-table.typ": rubric-table

#let say = content.teacher
#show: handout.with(say.title)
#set page(footer: footer[#say.title · #words.for_teacher · #words.label #content.label · #words.seed #content.seed])
#set text(size: 0.96em)
#set list(spacing: 0.6em)

#let section(title) = block(above: 1.25em, below: 0.7em, sticky: true, text(
  size: 1.2em,
  weight: "bold",
  title,
))

#let captioned(picture) = align(center, stack(
  spacing: 0.45em,
  board(picture, cell-to-read),
  small(picture.caption),
))

#masthead(say.title, strong(words.for_teacher))

#section(say.aims.heading)
#list(..content.aims.map(rich))

#section(say.example.heading)
#let explained = {
  par((content.rule.birth, content.rule.survival, say.example.intro).map(rich).join(" "))
  list(..content.example.lines.map(rich))
  par(rich(say.example.slip))
}
#let pictures = content.example.boards.map(captioned)
#if large {
  explained
  align(center, grid(columns: 2, column-gutter: 12mm, ..pictures))
} else {
  grid(columns: (1fr, auto, auto), column-gutter: 5mm, explained, ..pictures)
}

#section(say.timing.heading)
#table(
  columns: (auto, 1fr),
  align: (right, left),
  inset: (x: 0.5em, y: 0.38em),
  stroke: (x: none, y: hairline),
  ..content.timing.map(((minutes, what)) => (strong(minutes), rich(what))).flatten(),
)
#rich((say.timing.estimates + " " + content.later).trim())

#section(say.points.heading)
#for paragraph in content.points { par(rich(paragraph)) }

#section(say.early.heading)
#rich(say.early.intro)
#list(..content.early.map(rich))

#if content.rubric != none { rubric-table(content.rubric) }
