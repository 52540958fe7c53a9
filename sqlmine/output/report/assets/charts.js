// The charts, drawn by Plotly.
"use strict";

const CONFIG = { responsive: true, displayModeBar: false, showTips: false };
const LAYOUT = {
  font: { family: getComputedStyle(document.body).fontFamily, color: "#1c2430" },
  hoverlabel: { align: "left", bgcolor: "white", bordercolor: "#b9c2ce", font: { color: "#1c2430" } },
  hovermode: "closest",
  showlegend: false,
};
const LONGEST_LABEL = 30;
const LOG_TICKS = [-6, -5, -4, -3, -2, -1, 0, 1, 2].flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
const LOG_AXIS = { type: "log", tickvals: LOG_TICKS, ticktext: LOG_TICKS.map((tick) => `${tick}%`), ticksuffix: "" };

// Plotly reads tags and entities in its texts.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const colourOf = (number) => getComputedStyle(document.body).getPropertyValue(`--colour-${number % 10}`);

// Related products often differ only at one end of their names, so the middle is what goes.
function shortened(text) {
  const letters = [...text];
  const half = LONGEST_LABEL / 2;
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, half).join("")}…${letters.slice(1 - half).join("")}` : text;
}

function drawScatter(element, columns, rows) {
  const described = (row) =>
    columns
      .map((column, place) => {
        const lines = row.cells[place].match(/.{1,60}(\s|$)|.{1,60}/gu) ?? [];
        return `<b>${plain(column.heading)}</b> ${lines.map(plain).join("<br>")}`;
      })
      .join("<br>");
  // The highest lifts are drawn last, and so on top.
  const dots = [...rows].sort((one, other) => one.point[2] - other.point[2]);
  const trace = {
    type: "scatter",
    mode: "markers",
    x: dots.map((row) => 100 * row.point[0]),
    y: dots.map((row) => 100 * row.point[1]),
    hovertext: dots.map(described),
    hoverinfo: "text",
    marker: {
      size: dots.length > 500 ? 6 : 10,
      opacity: 0.8,
      color: dots.map((row) => row.point[2]),
      colorscale: [[0, "#a9cbe8"], [0.4, "#2f6fbd"], [1, "#1b1450"]],
      colorbar: { title: { text: "Lift" }, thickness: 12, outlinewidth: 0 },
    },
  };
  const isWide = Math.max(...trace.x) > 10 * Math.min(...trace.x);
  const axis = (text) => ({ title: { text }, ticksuffix: "%", gridcolor: "#eef1f5", zeroline: false });
  const xaxis = { ...axis("Support: share of all baskets"), ...(isWide && LOG_AXIS) };
  const margin = { l: 60, r: 10, t: 10, b: 50 };
  Plotly.react(element, [trace], { ...LAYOUT, margin, xaxis, yaxis: axis("Confidence") }, CONFIG);
}

// The items stand in a ring, bundle by bundle, so that no name can hide another.
function drawNetwork(element, { nodes, links }, onClick) {
  const slots = nodes.length + new Set(nodes.map((node) => node.colour)).size;
  const points = nodes.map((node, place) => {
    const angle = Math.PI / 2 - (2 * Math.PI * (place + node.colour + 0.5)) / slots;
    return { ...node, angle, x: Math.cos(angle), y: Math.sin(angle) };
  });
  const strongest = Math.max(...links.map((link) => link[2]));
  const shapes = links.map(([first, second, weight]) => {
    const [one, other] = [points[first], points[second]];
    const isInside = one.colour === other.colour;
    const pull = isInside ? 0.25 : 0.1;
    return {
      type: "path",
      layer: "below",
      path: `M ${one.x.toFixed(4)},${one.y.toFixed(4)} Q ${[one.x + other.x, one.y + other.y].map((sum) => (sum * pull).toFixed(4))} ${other.x.toFixed(4)},${other.y.toFixed(4)}`,
      opacity: isInside ? 0.7 : 0.35,
      line: { color: isInside ? colourOf(one.colour) : "#7d8896", width: 0.6 + 2.4 * Math.sqrt(weight / strongest) },
    };
  });

  const size = Math.min(element.clientWidth, element.clientHeight);
  const font = { size: nodes.length > 40 ? 9.5 : 11 };
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${font.size}px ${LAYOUT.font.family}`;
  const widths = points.map((point) => ruler.measureText(shortened(point.name)).width);
  const radius = Math.max(size / 2 - Math.max(...widths) - 14, size / 6);
  const annotations = points.map((point, place) => ({
    text: plain(shortened(point.name)),
    x: point.x,
    y: point.y,
    // An annotation turns about its middle.
    xshift: (widths[place] / 2 + 9) * point.x,
    yshift: (widths[place] / 2 + 9) * point.y,
    textangle: (-point.angle * 180) / Math.PI + (point.x < 0 ? 180 : 0),
    xanchor: "center",
    yanchor: "middle",
    showarrow: false,
    font,
  }));
  const trace = {
    type: "scatter",
    mode: "markers",
    x: points.map((point) => point.x),
    y: points.map((point) => point.y),
    hovertext: points.map((point) => plain(point.name)),
    hoverinfo: "text",
    marker: { size: 10, color: points.map((point) => colourOf(point.colour)) },
  };
  const axis = (pixels) => ({ visible: false, fixedrange: true, range: [-pixels / 2 / radius, pixels / 2 / radius] });
  const axes = { xaxis: axis(element.clientWidth), yaxis: axis(element.clientHeight) };
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  Plotly.newPlot(element, [trace], { ...LAYOUT, ...axes, margin, shapes, annotations }, CONFIG);
  element.on("plotly_click", (event) => onClick(nodes[event.points[0].pointIndex]));
}

function drawImportance(element, attributes) {
  const places = attributes.map((_, place) => place);
  const trace = {
    type: "bar",
    orientation: "h",
    x: attributes.map(([, share]) => share),
    y: places,
    texttemplate: "%{x:.1%}",
    hoverinfo: "skip",
    marker: { color: colourOf(0) },
  };
  const ticktext = attributes.map(([name]) => `${plain(shortened(name))} `);
  const layout = {
    ...LAYOUT,
    height: 30 + 30 * attributes.length,
    margin: { l: 10, r: 10, t: 10, b: 10 },
    xaxis: { visible: false, fixedrange: true },
    yaxis: { tickvals: places, ticktext, autorange: "reversed", automargin: true, fixedrange: true, zeroline: false },
  };
  Plotly.newPlot(element, [trace], layout, CONFIG);
}
