// The look that all the documents share: type, sizes, the page and the small parts.

// All that a document says. It is data: a name in it can only ever be text.
#let content = json(bytes(sys.inputs.at("content", default: "{}")))
#let words = content.at("words", default: (:))
#let large = content.at("large_print", default: false)

// These come with typst. A font file beside the templates can be named here too.
#let fonts = ("Libertinus Serif", "DejaVu Sans Mono")
#let code-font = "DejaVu Sans Mono"

#let type-size = if large { 16pt } else { 11pt }
#let cell-to-write = if large { 10mm } else { 7mm }
#let cell-to-read = if large { 8mm } else { 5mm }
#let margin = 15mm
#let text-width = (
  (if content.at("paper", default: "a4") == "a4" { 210mm } else { 8.5in }) - 2 * margin
)

#let grey = luma(70)
#let tint = luma(238)
#let hairline = 0.5pt + luma(110)

#let code(it) = text(font: code-font, size: 0.8em, hyphenate: false, it)
#let small(it) = text(size: 0.85em, fill: grey, it)

#let answer-box(units) = box(
  width: units * 1.3 * cell-to-write,
  height: cell-to-write + 0.5mm,
  baseline: 0.5 * cell-to-write - 0.25em,
  stroke: 0.6pt,
  radius: 1mm,
)
#let tick-box = box(width: 1.1em, height: 1.1em, baseline: 20%, stroke: 0.6pt, radius: 0.5mm)

// A one-letter Russian word does not end a line, and a dash or a digit does not begin one.
#let tied(phrase) = (
  phrase
    .replace(regex("(?i)\b[авикосу] "), it => it.text.trim() + "\u{a0}")
    .replace(regex(" [—×›]"), it => "\u{a0}" + it.text.trim())
    .replace("× ", "×\u{a0}")
    .replace(regex("(\w) (\d\b)"), it => it.captures.join("\u{a0}"))
)

// Sets a phrase of the wording files, with its *bold*, `code`, ___ and [].
#let rich(phrase) = {
  let token = regex("`[^`]*`|\*[^*]*\*|___( ___)*|\[\]|[^`*_\[]+|.")
  for (text: part) in tied(phrase).matches(token) {
    if part.len() < 2 { part } else if part.starts-with("`") {
      if part.len() < 40 { box(code(part.slice(1, -1))) } else { code(part.slice(1, -1)) }
    } else if part.starts-with("*") { strong(part.slice(1, -1)) } else if part.starts-with("___") {
      h(0.15em) + answer-box(part.split(" ").len())
    } else if part == "[]" { tick-box + h(0.15em) } else { part }
  }
}

// A name with no space in it may still be broken, so that it stays on the page.
#let pupil-name(name) = (
  name
    .clusters()
    .chunks(20)
    .map(array.join)
    .join(
      if name.contains(regex("[^ -]{20}")) { box() } else { "" },
    )
)

#let badge(number) = box(
  width: 1.55em,
  height: 1.55em,
  radius: 50%,
  fill: black,
  align(center + horizon, text(fill: white, weight: "bold", size: 0.95em, str(number))),
)

#let numbered-heading(number, title, aside: none) = block(sticky: true, below: 0.75em, grid(
  columns: 2,
  column-gutter: 0.5em,
  align: horizon,
  badge(number),
  {
    text(size: 1.15em, weight: "bold", title)
    if aside != none { h(0.7em) + box(small(emph(aside))) }
  },
))

#let masthead(subtitle, aside) = block(
  width: 100%,
  stroke: (bottom: 1.2pt),
  inset: (bottom: 0.6em),
  {
    text(size: 2em, weight: "bold", words.title)
    h(0.8em)
    box(text(size: 1.25em, style: "italic", subtitle))
    h(1fr)
    box(aside)
  },
)

#let formula-lines(lines) = {
  set par(leading: 0.55em, justify: false)
  lines.map(line => code(line.replace(" ", "\u{a0}"))).join(linebreak())
}

#let footer(left-side) = context small({
  left-side
  h(1fr)
  [#words.page #counter(page).display()]
})

#let handout(title, body) = {
  // With no date, the same content gives the same bytes.
  set document(title: words.title + ": " + title, date: none)
  set page(
    paper: if content.paper == "a4" { "a4" } else { "us-letter" },
    margin: (x: margin, top: 15mm, bottom: 18mm),
  )
  set text(font: fonts, size: type-size, lang: content.lang)
  set par(leading: 0.55em, spacing: 0.8em)
  show regex("\d+–\d+"): box
  body
}
