// What earns how many points.

#import "style.typ": *

#let rubric-table(rubric) = {
  block(above: 1.2em, sticky: true, text(size: 1.15em, weight: "bold", rubric.heading))
  let rows(group) = {
    let last = group.rows.len() - 1
    for (number, (points, earned-by)) in group.rows.enumerate() {
      let cell = table.cell.with(
        breakable: false,
        inset: (top: if number == 0 { 0.45em } else { 0.22em }, bottom: if number == last {
          0.45em
        } else { 0.22em }),
        stroke: if number == 0 { (top: hairline) },
      )
      (
        cell(if number == 0 { strong(group.title) }),
        cell(align: right, strong(points)),
        cell(rich(earned-by)),
      )
    }
  }
  set text(size: 0.92em)
  table(
    columns: (auto, auto, 1fr),
    inset: (x: 0.5em),
    stroke: none,
    ..rubric.groups.map(rows).join(),
    table.hline(stroke: hairline),
  )
  par(rubric.notes.map(rich).join(" "))
}
