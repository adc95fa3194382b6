// The monthly report, and the sheet of milk to keep out.
// core/report/pdf.py passes every word and figure in as JSON, so a cow's name
// is only ever text. Each colour has a shape or a word beside it, for a black-and-white printer.
#let (title, herds, sheets) = json(bytes(sys.inputs.content))

#let (navy, ink, grey, rule, tint) = ("#174F72", "#14202B", "#5B6570", "#C9D1D9", "#EFF4F8").map(rgb)
#let (green, amber, red) = ("#2E7D4F", "#F0B429", "#B92F26").map(rgb)
#let scripts = (
  "Arabic", "Bengali", "Devanagari", "Gujarati", "Gurmukhi", "Hebrew", "Kannada", "Malayalam",
  "Oriya", "Sinhala", "Tamil", "Telugu", "Thai",
)

#set document(title: title, author: "Herdlens", date: none)
#set text(
  font: ("Noto Sans", ..scripts.map(name => "Noto Sans " + name), "WenQuanYi Micro Hei"),
  size: 8.5pt,
  fill: ink,
  cjk-latin-spacing: none,
)
#set par(leading: 0.55em, spacing: 0.8em)
#show heading: set text(size: 11pt, fill: navy)
#show heading: set block(above: 13pt, below: 7pt)

#let mark(kind) = box(baseline: 0.3pt, (
  good: circle(radius: 3.1pt, fill: green),
  near: polygon.regular(vertices: 3, size: 7.4pt, fill: amber, stroke: 0.3pt + ink),
  bad: square(size: 6pt, fill: red),
  unknown: circle(radius: 2.8pt, stroke: 0.6pt + grey),
).at(kind))
#let marks = (
  "Green": "good", "Amber": "near", "Red": "bad", "No sample": "unknown", "Sick": "bad", "Mastitis": "bad",
  "better": "good", "near": "near", "worse": "bad", "too_few": "unknown",
)
#let marked-columns = ("Today", "Next test")
#let small(body) = text(size: 7.3pt, fill: grey, body)
#let notice(colour, body) = block(
  width: 100%, inset: (x: 9pt, y: 7pt), fill: colour.lighten(92%), stroke: (left: 3pt + colour), body,
)

#let listing(part, boxes: false, padding: 4.2pt, size: 7.8pt) = {
  let extra = if boxes { ("LF", "RF", "LH", "RH", "Notes") } else { () }
  let own = part.headings.len()
  let cell(heading, value) = {
    if heading in marked-columns and value in marks { box[#mark(marks.at(value)) #value] }
    else if heading == "Cow" { strong(value) }
    else { value }
  }
  set text(size: size)
  table(
    columns: (auto,) * own + if boxes { (23pt,) * 4 + (1fr,) } else { (0.001fr,) },
    align: (x, _) => horizon + if x >= own { center } else if part.numeric.at(x) { right } else { left },
    inset: (x, y) => (x: if x < own or boxes { 4.5pt } else { 0pt }, y: if boxes and y > 0 { 7pt } else { padding }),
    stroke: (x, y) => if boxes and y > 0 and x >= own { 0.6pt + ink } else { (bottom: 0.4pt + rule) },
    fill: (_, y) => if y == 0 { tint },
    table.header(..(part.headings + if boxes { extra } else { ("",) }).map(strong)),
    ..for row in part.rows {
      part.headings.zip(row).map(pair => table.cell(breakable: false, cell(..pair)))
      ([],) * calc.max(extra.len(), 1)
    },
  )
}

#let tile(facts) = block(width: 100%, height: 64pt, inset: 8pt, radius: 4pt, stroke: 0.6pt + rule, {
  set par(spacing: 6.5pt)
  par(text(fill: grey, facts.label))
  par(text(size: 15pt, weight: "bold", facts.value) + if facts.change != none { h(4pt) + small(facts.change) })
  par(small(facts.detail))
  let kind = if facts.on_target == none { "unknown" } else if facts.on_target { "good" } else { "bad" }
  par(text(size: 7.8pt)[#mark(kind) #facts.target])
})

#let priority((number, (order, detail))) = grid(
  columns: (auto, 1fr), column-gutter: 6pt,
  circle(radius: 7.5pt, fill: navy, inset: 0pt, align(center + horizon, text(fill: white, weight: "bold", str(number)))),
  [*#order* \ #detail],
)

#let chart(facts) = {
  set par(spacing: 5pt)
  par(strong(facts.title))
  par(if facts.verdict == none { small[Each test] } else { text(size: 7.8pt)[#mark(marks.at(facts.verdict)) #facts.words] })
  par(small(facts.summary))
  image(bytes(facts.svg), format: "svg", width: 100%, alt: facts.title)
}

#let bands(counts) = grid(
  columns: (42pt, 1fr), row-gutter: 3pt, align: horizon,
  ..for (label, numbers) in counts {
    let bars = numbers.zip((green, amber, red), ("green", "amber", "red")).filter(bar => bar.at(0) > 0)
    let least = numbers.sum() / 6
    (small(label), grid(
      columns: bars.map(bar => calc.max(bar.at(0), least) * 1fr), column-gutter: 1.5pt,
      ..bars.map(((cows, colour, name)) => block(
        width: 100%, inset: (y: 4pt), fill: colour,
        align(center, text(size: 7pt, weight: "bold", fill: if colour == amber { ink } else { white })[#cows #name]),
      )),
    ))
  },
)

#let first-page(herd) = {
  block(width: 100%, fill: navy, inset: 12pt, radius: 4pt, text(fill: white, grid(
    columns: (1fr, auto), align: (left + horizon, right + horizon), column-gutter: 12pt,
    text(size: if herd.herd.clusters().len() > 32 { 11pt } else { 18pt }, weight: "bold", herd.herd),
    [*Udder health report* \ Test of #herd.date #if herd.simulated [\ *Simulated example*]],
  )))
  notice(if herd.is_bad { red } else { navy })[
    #text(size: 11.5pt, weight: "bold", herd.verdict.at(0)) \ #herd.verdict.at(1) #herd.standing
  ]
  grid(columns: (1fr,) * 4, column-gutter: 7pt, ..herd.tiles.map(tile))
  if herd.withheld != "" { notice(red)[*Keep out of the tank on #herd.as_of:* #herd.withheld] }
  heading(outlined: false)[What to do this month]
  if herd.priorities.len() == 0 [Nothing is pressing.]
  grid(columns: (1fr,) * 3, column-gutter: 12pt, ..herd.priorities.enumerate(start: 1).map(priority))
  if herd.charts.len() > 0 {
    heading(outlined: false)[Twelve months, with each target dashed]
    grid(columns: (1fr,) * 3, column-gutter: 12pt, row-gutter: 8pt, ..herd.charts.map(chart))
  }
  heading(outlined: false)[The forecast]
  bands(herd.bands)
  if herd.forecast.rows.len() > 0 { listing(herd.forecast, padding: 3.4pt) }
  if herd.distrust { notice(red, strong(herd.trust)) } else { small(herd.trust + " ") }
  small(herd.notes)
}

#let section(part) = {
  heading(outlined: false, part.title)
  block(sticky: part.rows.len() > 0, part.said.map(par).join())
  if part.rows.len() > 0 {
    listing(part, boxes: part.kind == "barn")
    if part.kind == "signed" {
      block(above: 28pt, grid(
        columns: (2fr, 2fr, 1fr), column-gutter: 16pt, inset: (top: 4pt), stroke: (top: 0.6pt + ink),
        ..("Vet's name", "Signature", "Date").map(small),
      ))
    }
  }
}

#for herd in herds {
  counter(page).update(1)
  // Short enough to print whole on US Letter too.
  set page(paper: "a4", margin: (x: 34pt, top: 30pt, bottom: 62pt), footer-descent: 8pt, footer: small(grid(
    columns: (1fr, auto), column-gutter: 10pt,
    [#herd.herd#if herd.simulated [ (simulated)], #herd.date. Forecast by: #herd.model. #herd.counts_note Never treat or cull on one test.],
    context [Page #counter(page).display()],
  )))
  place(hide(heading(herd.herd)))
  first-page(herd)
  pagebreak()
  herd.sections.map(section).join()
}

#for sheet in sheets {
  counter(page).update(1)
  set page(paper: "a4", margin: (x: 34pt, top: 30pt, bottom: 62pt), footer-descent: 8pt, footer: small(grid(
    columns: (1fr, auto), column-gutter: 10pt,
    [#sheet.herd #sheet.date. This list is for that day only.],
    context [Page #counter(page).display()],
  )))
  notice(red, text(size: 18pt, weight: "bold")[Keep out of the tank on #sheet.date \ #sheet.herd])
  text(size: 12pt, sheet.said.map(par).join())
  if sheet.rows.len() > 0 { listing(sheet, padding: 6pt, size: 11pt) }
}
