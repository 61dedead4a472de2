// The guide's figures: a sheet, the torus, and one cell's decision.

#import "style.typ": *
#import "boards.typ": tiling

#let unit = type-size / 11pt * 1mm

#let at(x, y, body) = place(dx: x - 50mm, dy: y - 10mm, box(width: 100mm, height: 20mm, align(
  center + horizon,
  body,
)))

// A generation sheet. Its corner cells are numbered, and so are their copies in the border.
#let sheet-sketch(sketch, numbered) = {
  let high = 5.5 * unit
  let wide = calc.max(6.5 / sketch.span, 1 + 1.65 * sketch.cols.last().len()) * unit
  let head(body) = text(size: 0.7em, font: code-font, fill: grey, body)
  box(width: 6 * unit + sketch.cols.len() * wide, height: (sketch.rows.len() + 1) * high, {
    for (n, col) in sketch.cols.enumerate() { at(6 * unit + (n + 0.5) * wide, high / 2, head(col)) }
    for (n, row) in sketch.rows.enumerate() { at(2.7 * unit, (n + 1.5) * high, head(row)) }
    for cell in sketch.cells {
      let (row, col) = cell.place
      let is-original = numbered and cell.corner != none and not cell.is_border
      place(dx: 6 * unit + (col - 1) * wide, dy: row * high, box(
        width: sketch.span * wide,
        height: high,
        stroke: hairline,
        fill: if cell.is_border { luma(222) } else if is-original { black } else { white },
        align(center + horizon, if numbered and cell.corner != none {
          text(fill: if is-original { white } else { black }, weight: "bold", str(cell.corner))
        }),
      ))
    }
  })
}

// A board bent in space. `shape` maps a place on it, from (0, 0) to (1, 1), to x, y and depth.
#let surface(shape, cols, rows, width, height) = box(width: width * unit, height: height * unit, {
  let on-page((x, y, _)) = ((width / 2 + x) * unit, (height / 2 + y) * unit)
  let corners = ((0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1))
  let tiles = ()
  for row in range(rows) {
    for col in range(cols) {
      let point(across, down) = shape(
        (col + across + calc.rem(row, 2) * tiling.indent) / cols,
        (row + down) / rows,
      )
      let outline = ((0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5)).map(
        each => point(..each),
      )
      tiles.push((
        middle: point(0.5, 0.5),
        outline: outline,
        corner: corners.position(each => each == (row, col)),
      ))
    }
  }
  // The far tiles come first, so that the near ones hide them.
  for tile in tiles.sorted(key: tile => tile.middle.last()) {
    let points = tile.outline.map(on-page)
    let ((ax, ay), _, (bx, by), _, (cx, cy), _, (dx, dy), _) = points.map(point => point.map(
      each => each / unit,
    ))
    let is-outside = (cx - ax) * (dy - by) > (cy - ay) * (dx - bx)
    let fill = if tile.corner != none { black } else if is-outside { white } else { luma(205) }
    place(polygon(
      fill: fill,
      stroke: (paint: luma(120), thickness: 0.4pt, join: "round"),
      ..points,
    ))
  }
  for tile in tiles.filter(tile => tile.corner != none) {
    at(..on-page(tile.middle), text(fill: white, weight: "bold", size: 0.85em, str(
      tile.corner + 1,
    )))
  }
})

#let torus-figure(captions) = {
  let turned(a, b, angle) = (
    a * calc.cos(angle) - b * calc.sin(angle),
    a * calc.sin(angle) + b * calc.cos(angle),
  )
  let flat(u, v) = ((u - 0.5) * 46, (v - 0.5) * 32, 0)
  let tube(u, v) = {
    let (x, depth) = turned((u - 0.5) * 50, 8 * calc.cos(v * 360deg), 20deg)
    (x, 8 * calc.sin(v * 360deg), depth)
  }
  let ring(u, v) = {
    let around = v * 360deg - 40deg // the seam faces the reader
    let reach = 17 + 7 * calc.cos(around)
    let (y, depth) = turned(7 * calc.sin(around), reach * calc.cos(u * 360deg), -40deg)
    (reach * calc.sin(u * 360deg), y, depth)
  }
  let stages = (
    surface(flat, 12, 8, 52, 38),
    surface(tube, 12, 8, 56, 38),
    surface(ring, 24, 10, 52, 38),
  )
  let figures = stages
    .zip(captions)
    .map(((stage, caption)) => box(stack(spacing: 0.4em, stage, small(caption))))
  align(center, figures.join(h(7mm, weak: true) + " "))
}

#let flowchart(say) = {
  let unit = calc.min(unit, text-width / 154)
  set text(size: 10 * unit / 1mm * 1pt)
  let point(x, y) = ((77 + x) * unit, y * unit)
  let label(x, y, phrase) = at(..point(x, y), rich(phrase))
  let step(x, y, width, phrase, ..style) = {
    at(..point(x, y), box(
      width: width * unit,
      height: 7 * unit,
      stroke: 0.6pt,
      ..style,
      rich(phrase),
    ))
  }
  let question(x, y, phrase) = {
    place(polygon(stroke: 0.6pt, point(x - 23, y), point(x, y - 6.5), point(x + 23, y), point(
      x,
      y + 6.5,
    )))
    label(x, y, phrase)
  }
  // Every arrow ends going down.
  let arrow(..stops) = {
    let (first, ..rest) = stops.pos()
    let (x, y) = rest.last()
    place(curve(stroke: 0.6pt, curve.move(point(..first)), ..rest.map(stop => curve.line(
      point(..stop),
    ))))
    place(polygon(fill: black, point(x, y), point(x - 0.8, y - 2), point(x + 0.8, y - 2)))
  }
  let fork(x, y, reach, down) = for (side, word) in ((-1, say.yes), (1, say.no)) {
    arrow((x + side * 23, y), (x + side * reach, y), (x + side * reach, down))
    label(x + side * 25.5, y - 2.2, word)
  }
  align(center, box(width: 154 * unit, height: 48 * unit, align(left, {
    step(0, 3.5, 74, say.count)
    arrow((0, 7), (0, 11.5))
    question(0, 18, say.is_alive)
    fork(0, 18, 39, 24.5)
    for (x, phrase, yes, no) in (
      (-39, say.survives, say.lives, say.dies),
      (39, say.is_born, say.born, say.stays_dead),
    ) {
      question(x, 31, phrase)
      fork(x, 31, 25.5, 40.5)
      step(x - 25.5, 44, 24, yes, radius: 50%, fill: luma(222))
      step(x + 25.5, 44, 24, no, radius: 50%)
    }
  })))
}
