// The gains curve and the calibration curve of a tree's scores, from its deciles.
"use strict";

// Both are shares against shares, and are judged by their distance from the diagonal.
function drawCurve(element, points, { xTitle, yTitle, hovertemplate, limit }) {
  const diagonal = {
    type: "scatter",
    mode: "lines",
    x: [0, limit],
    y: [0, limit],
    hoverinfo: "skip",
    line: { color: colourOf(9), dash: "dash", width: 1 },
  };
  const curve = {
    type: "scatter",
    mode: "lines+markers",
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    hovertemplate: `${hovertemplate}<extra></extra>`,
    line: { color: colourOf(0) },
  };
  const axis = (text) => ({
    title: { text },
    range: [-0.02 * limit, 1.04 * limit],
    tickformat: "~%",
    fixedrange: true,
    zeroline: false,
  });
  const layout = { ...LAYOUT, height: 340, margin: { l: 60, r: 10, t: 10, b: 50 }, xaxis: axis(xTitle), yaxis: axis(yTitle) };
  Plotly.newPlot(element, [diagonal, curve], layout, CONFIG);
}

function drawGains(element, deciles) {
  const reached = [[0, 0]];
  for (const { count, rate } of deciles) {
    const [rows, positives] = reached.at(-1);
    reached.push([rows + count, positives + count * rate]);
  }
  const [allRows, allPositives] = reached.at(-1);
  drawCurve(element, reached.map(([rows, positives]) => [rows / allRows, positives / allPositives]), {
    xTitle: "Share of all rows, from the highest score",
    yTitle: "Share reached",
    hovertemplate: "The top %{x:.0%} of the rows hold %{y:.1%} of them",
    limit: 1,
  });
}

function drawCalibration(element, deciles) {
  const points = deciles.map(({ score, rate }) => [score, rate]);
  drawCurve(element, points, {
    xTitle: "Mean score",
    yTitle: "True share",
    hovertemplate: "Scored %{x:.1%}, and truly %{y:.1%}",
    limit: Math.max(...points.flat()),
  });
}
