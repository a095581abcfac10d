// The printed edition of a scenario. booklet.py gives it facts.json and map.pdf.
#let facts = json("facts.json")
#let (board, paper, map) = (facts.board, facts.paper, facts.map)
#let (ink, red, tint) = (rgb("#33261a"), rgb("#7d2c24"), rgb("#f3ecd9"))
#let signs = (
  house: ("†", "House value: ours, where the rulebook gives none"),
  derived: ("°", "Worked out from the rulebook"),
  public: ("§", "From a public source"),
  owner: ("‡", "Entered by an owner of the game"),
)
#let name = board.title + ": " + board.scenario
#let overlap = paper.overlap * 1mm
#let (tile-width, tile-height) = (map.tiles.width * 1mm, map.tiles.height * 1mm)
#let tiled = map.tiles.columns * map.tiles.rows > 1
#let tile-name(column, row) = numbering("A1", row + 1, column + 1)
#let tile-corner(column, row) = (column * (tile-width - overlap), row * (tile-height - overlap))
#let tiles = for row in range(map.tiles.rows) { for column in range(map.tiles.columns) { ((column, row),) } }

#set document(title: name)
#set page(
  width: paper.size.at(0) * 1mm,
  height: paper.size.at(1) * 1mm,
  margin: paper.margin * 1mm,
  footer-descent: 1mm,
  footer: context text(7pt, h(3mm) + name + h(1fr) + str(here().page()) + h(11mm)),
)
#set text(9pt, fill: ink, font: "Libertinus Serif")
#set table(stroke: 0.4pt + ink.lighten(45%), inset: (x: 3.5pt, y: 3pt))
#show heading.where(level: 1): set text(15pt, fill: red)
#show heading.where(level: 2): set text(11pt)

// The cover, with the plan of the map's pages.
#text(24pt, weight: "bold", upper(board.title)) \
#text(15pt, style: "italic", fill: red, board.scenario)

#text(10.5pt, facts.description)

#align(center, layout(room => {
  let shrunk = calc.min(room.width / (map.width * 1mm), 125mm / (map.height * 1mm))
  box(width: map.width * 1mm * shrunk, height: map.height * 1mm * shrunk, clip: true, stroke: 0.5pt, {
    image("map.pdf", width: 100%)
    for tile in tiles.filter(_ => tiled) {
      let (x, y) = tile-corner(..tile)
      let label = box(fill: white, inset: 1.5pt, text(7pt, weight: "bold", tile-name(..tile)))
      let frame = rect(width: tile-width * shrunk, height: tile-height * shrunk, stroke: (left: 0.5pt, top: 0.5pt), inset: 1pt, label)
      place(top + left, dx: x * shrunk, dy: y * shrunk, frame)
    }
  })
}))

*Print at actual size*, on one side of the paper. This bar is then 50 mm long: #box(width: 50mm, height: 2mm, fill: ink)

#facts.scale The map is #calc.round(map.width / 10) by #calc.round(map.height / 10) cm.
#if tiled [Trim the top and left edges of each of its #tiles.len() pages, and glue it over its neighbours as far as their marks.]

#block(above: 4mm, below: 4mm, outline(title: none, depth: 1))

#set text(8pt)
#list(..board.house)
#facts.credit This edition is unofficial, and its house values are ours. Borders are drawn for play only, and results are no
forecast. #facts.credits.map(line => line.trim(".", at: end) + ".").join(" ")
#set text(9pt)

#pagebreak()
= Set-up
#for force in facts.forces [
  == #force.side
  #let (hexes, boxes) = (true, false).map(wanted => force.rows.filter(row => (row.at(0).match(regex("^[0-9]+$")) != none) == wanted))
  #let half = calc.ceil(hexes.len() / 2)
  #let listed(rows, first) = table(
    columns: (first, 1fr),
    stroke: (x: none),
    ..rows.map(((place, units)) => (strong(place), units)).flatten(),
  )
  #set text(8pt)
  #if half > 0 { grid(columns: (1fr, 1fr), gutter: 5mm, listed(hexes.slice(0, half), 9mm), listed(hexes.slice(half), 9mm)) }
  #if boxes.len() > 0 { listed(boxes, 28mm) }
]
#if facts.forces.len() == 0 [The players choose their armies.]

= Tracks
#for track in facts.tracks [
  == #track.title
  #let box-of(words) = grid.cell(fill: tint, stroke: 0.6pt + ink, inset: 2pt, text(if words.len() < 3 { 16pt } else { 8pt }, words))
  #block(breakable: false, grid(columns: (23mm,) * 8, rows: 19mm, align: center + horizon, ..track.boxes.map(box-of)))
]

#pagebreak()
= Charts

#let chart-table(chart) = {
  let count = calc.max(1, ..(chart.head + chart.rows).map(row => row.len()))
  let prose = range(count).map(n => chart.rows.any(row => n < row.len() and row.at(n).text.len() > 14))
  let cell(entry) = {
    entry.text
    let source = entry.at("provenance", default: none)
    if source != none and source in signs and entry.text != "" { super(typographic: false, signs.at(source).at(0)) }
  }
  let cells(rows) = rows.map(row => row.map(cell) + (none,) * (count - row.len())).flatten()
  set text(if count > 9 { 7.5pt } else { 8.5pt })
  table(
    columns: count,
    align: (x, _) => horizon + if prose.at(x) { left } else { center },
    fill: (_, y) => if y < chart.head.len() { tint } else if calc.odd(y - chart.head.len()) { tint.lighten(65%) },
    table.header(..cells(chart.head).map(each => strong([#each]))),
    ..cells(chart.rows),
  )
}

#text(8pt, signs.values().map(sign => sign.join(" ")).join("  ·  "))

#let titled(chart) = [
  == #chart.title #text(8pt, weight: "regular", chart.rule)
  #chart-table(chart)
  #text(8pt, list(..chart.notes))
]

// Small charts stand side by side, two or three to a row.
#context {
  let room = paper.size.at(0) * 1mm - 2 * paper.margin * 1mm
  let rows = ()
  for chart in board.charts {
    let width = calc.max(measure(chart-table(chart)).width + 6mm, if chart.notes.len() > 0 { room / 2 } else { room / 3 })
    if chart.rows.len() > 25 or width > room * 2 / 3 { width = room }
    if rows.len() == 0 or rows.last().map(pair => pair.at(0)).sum() + width > room + 1pt { rows.push(()) }
    rows.last().push((width, chart))
  }
  for row in rows {
    let beside = grid(columns: row.map(pair => pair.at(0)), inset: (right: 4mm), ..row.map(pair => titled(pair.at(1))))
    block(breakable: row.first().at(1).rows.len() > 25, above: 6mm, beside)
  }
}

== Terrain key
#table(
  columns: (auto, auto, 1fr),
  align: horizon,
  stroke: (x: none),
  ..facts.terrain
    .map(entry => (if entry.picture != "" { image(bytes(entry.picture), width: 9mm) }, strong(entry.name), entry.effect))
    .flatten(),
)

#for (n, sheet) in facts.counters.enumerate() {
  pagebreak()
  block(height: 14mm, below: 0mm, {
    heading(outlined: n == 0)[Counters]
    if facts.folded [Fold on the dashed line, glue round a piece of card, and cut.] else [Glue to card, and cut.]
  })
  image(bytes(sheet), width: 100%)
}

#set page(width: tile-width + 2 * paper.margin * 1mm, height: tile-height + 2 * paper.margin * 1mm)
#for (n, tile) in tiles.enumerate() {
  let (x, y) = tile-corner(..tile)
  let mark(..ends) = place(top + left, line(stroke: 0.4pt, ..ends))
  pagebreak(weak: true)
  if n == 0 { place(hide(heading[Map])) }
  if tiled {
    place(top + left, dx: 3mm, dy: -4mm, strong(tile-name(..tile)))
    for at in (0mm, tile-width - overlap) { for end in (-4mm, tile-height) { mark(start: (at, end), end: (at, end + 4mm)) } }
    for at in (0mm, tile-height - overlap) { for end in (-4mm, tile-width) { mark(start: (end, at), end: (end + 4mm, at)) } }
  }
  let whole = box(width: map.width * 1mm, height: map.height * 1mm, image("map.pdf", width: 100%))
  place(top + left, box(width: tile-width, height: tile-height, clip: true, place(top + left, dx: -x, dy: -y, whole)))
}
