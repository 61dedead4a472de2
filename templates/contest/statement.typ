// The statement of the olympiad task.
#import "style.typ": code, content, fonts, hairline, masthead, rich, tint, words

#set document(title: words.title, date: none)
#set page(paper: "a4", margin: (x: 20mm, y: 16mm))
#set text(font: fonts, size: 11pt, lang: content.lang)
#set par(justify: true, leading: 0.55em, spacing: 0.8em)

#masthead(none, content.limit)
#words.story.map(rich).join(parbreak())

#for section in words.sections {
  heading(level: 2, section.heading)
  section.paragraphs.map(rich).join(parbreak())
}

#heading(level: 2, words.samples)
#set par(leading: 0.35em)
#table(
  columns: (1fr, 1fr),
  stroke: hairline,
  fill: (_, row) => if row == 0 { tint },
  ..words.sample_columns,
  ..content.samples.flatten().map(it => code(text(size: 1.2em, it.trim()))),
)
