// A series of lifts as a small chart, from 0 to its highest. The dashed line is a lift of 1, and null is a gap.
"use strict";

function sparkline(series) {
  const [width, height, margin, mostDots] = [168, 40, 3, 40];
  const shape = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const known = series.filter((value) => value !== null);
  const highest = Math.max(1, ...known);
  const x = (place) => margin + (place * (width - 2 * margin)) / Math.max(series.length - 1, 1);
  const y = (value) => height - margin - (value / highest) * (height - 2 * margin);
  const startsLine = (place) => (series[place - 1] ?? null) === null;
  // The step of no length shows a value that stands between two gaps.
  const steps = series.map((value, place) =>
    value === null ? "" : `${startsLine(place) ? "M" : "L"}${x(place)} ${y(value)}h0`,
  );

  const chart = shape("svg", { class: "sparkline", viewBox: `0 0 ${width} ${height}`, role: "img" });
  const title = shape("title", {});
  title.textContent = known.length ? `Lift from ${Math.min(...known)} to ${Math.max(...known)}` : "No lift";
  chart.append(title, shape("path", { class: "chance", d: `M0 ${y(1)}H${width}` }), shape("path", { d: steps.join("") }));
  series.forEach((value, place) => {
    if (value !== null && series.length <= mostDots) chart.append(shape("circle", { cx: x(place), cy: y(value), r: 1.8 }));
  });
  return chart;
}
