// Draws boards. Black and grey only, so that a photocopy loses nothing.

#import "style.typ": *

// For each grid, in cell widths: a cell's corners from its centre, the step from row to row,
// and how far every other row is indented.
#let tilings = (
  square: (corners: ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)), pitch: 1, indent: 0),
  hexagonal: (
    corners: range(6).map(n => (
      calc.sin(n * 60deg) / calc.sqrt(3),
      calc.cos(n * 60deg) / calc.sqrt(3),
    )),
    pitch: calc.sqrt(3) / 2,
    indent: 0.5,
  ),
)
#let tiling = tilings.at(content.grid)
#let half-height = calc.max(..tiling.corners.map(corner => corner.at(1)))

#let centre(row, col) = (
  col + 0.5 + calc.rem-euclid(row, 2) * tiling.indent,
  row * tiling.pitch + half-height,
)

#let cells(rows, cols) = rows.map(row => cols.map(col => (row, col))).join()

// The outlines of some cells, as one curve.
#let outlines(places, size, ..style) = place(curve(
  ..style,
  ..places
    .map(((row, col)) => {
      let (x, y) = centre(row, col)
      let (first, ..rest) = tiling.corners.map(((dx, dy)) => ((x + dx) * size, (y + dy) * size))
      (curve.move(first), ..rest.map(curve.line), curve.close(mode: "straight"))
    })
    .join(),
))

#let in-cell((row, col), size, body) = {
  let (x, y) = centre(row, col)
  place(dx: (x - 0.5) * size, dy: (y - 0.5) * size, box(width: size, height: size, align(
    center + horizon,
    body,
  )))
}

#let disc((row, col), size, radius: 0.36, ..style) = {
  let (x, y) = centre(row, col)
  place(dx: (x - radius) * size, dy: (y - radius) * size, circle(radius: radius * size, ..style))
}

#let cross((row, col), size, angle, ink) = {
  let (x, y) = centre(row, col)
  for turn in (angle, angle + 90deg) {
    let (dx, dy) = (0.3 * calc.cos(turn), 0.3 * calc.sin(turn))
    place(line(
      start: ((x - dx) * size, (y - dy) * size),
      end: ((x + dx) * size, (y + dy) * size),
      stroke: 0.12 * size + ink,
    ))
  }
}

#let extent(rows, cols, size) = (
  width: (cols + tiling.indent) * size,
  height: ((rows - 1) * tiling.pitch + 2 * half-height) * size,
)

#let empty-board(rows, cols, size) = box(..extent(rows, cols, size), {
  outlines(cells(range(rows), range(cols)), size, stroke: hairline)
})

#let board-extent(picture, size) = {
  let frame = if picture.framed { 2 } else { 0 }
  extent(picture.board.len() + frame, picture.board.first().len() + frame, size)
}

#let board(picture, size) = box(..board-extent(picture, size), {
  let (rows, cols) = (picture.board.len(), picture.board.first().len())
  let inside = cells(range(rows), range(cols))
  let is-alive((row, col)) = picture.board.at(row).at(col) == "*"
  let is-pale = picture.writable or picture.dying != ()
  let frame = if picture.framed { size } else { 0mm }
  place(dx: frame, dy: frame * tiling.pitch, {
    if picture.framed {
      let border = cells(range(-1, rows + 1), range(-1, cols + 1)).filter(cell => (
        cell not in inside
      ))
      outlines(border, size, fill: tint, stroke: (
        paint: luma(110),
        thickness: 0.4pt,
        dash: "densely-dashed",
      ))
    }
    outlines(inside, size, stroke: if picture.framed { 0.6pt } else { hairline })
    for cell in inside.filter(is-alive) {
      if is-pale { disc(cell, size, fill: luma(175), stroke: 0.08 * calc.min(size, 4mm)) } else {
        disc(cell, size, fill: black)
      }
    }
    for (letter, cell) in words.letters.clusters().zip(picture.lettered) {
      in-cell(cell, size, text(
        size: 0.62 * size,
        weight: "bold",
        fill: if is-alive(cell) { white } else { black },
        letter,
      ))
    }
    for cell in picture.ringed { disc(cell, size, radius: 0.6, stroke: 0.8pt) }
    for cell in picture.born { cross(cell, size, 0deg, black) }
    for cell in picture.dying { cross(cell, size, 45deg, black) }
  })
})

// A live cell among its neighbours.
#let neighbourhood(size) = box(..extent(3, 3, size), place(dx: -tiling.indent / 2 * size, {
  outlines(content.neighbours, size, fill: luma(215), stroke: hairline)
  outlines(((1, 1),), size, fill: white, stroke: hairline)
  disc((1, 1), size, fill: black)
  for (number, cell) in content.neighbours.enumerate(start: 1) {
    in-cell(cell, size, text(size: 0.55 * size, str(number)))
  }
}))

#let legend = small({
  let entry(meaning, ..style) = box(box(circle(radius: 0.33em, ..style)) + [ #meaning])
  entry(words.alive, fill: black)
  if content.at("has_pale_cells", default: false) {
    h(1em) + [ ] + entry(words.pale, fill: luma(175), stroke: 0.3mm)
  }
})

#let rule-box = block(
  width: 100%,
  inset: (x: 0.9em, y: 0.75em),
  radius: 1.5mm,
  stroke: 0.6pt,
  breakable: false,
  {
    let rule = content.rule
    grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      align: horizon,
      {
        text(weight: "bold", size: 1.15em, rule.heading) + h(0.6em) + code(rule.code)
        h(1.5em)
        legend
        parbreak()
        (rule.neighbours, rule.birth, rule.survival, rule.at_once, rule.edges)
          .map(rich)
          .join(linebreak())
      },
      align(center, stack(spacing: 0.3em, neighbourhood(cell-to-write), small(words.shaded))),
    )
  },
)
