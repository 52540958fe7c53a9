// The charts, drawn by Plotly.
"use strict";

const CONFIG = { responsive: true, displayModeBar: false, showTips: false };
const LAYOUT = {
  font: { family: getComputedStyle(document.body).fontFamily, color: "#1c2430" },
  hoverlabel: { align: "left", bgcolor: "white", bordercolor: "#b9c2ce", font: { color: "#1c2430" } },
  hovermode: "closest",
  showlegend: false,
  // The page's styles colour the text and the grid, so that they follow the theme and the printer.
  paper_bgcolor: "transparent",
  plot_bgcolor: "transparent",
  // A finger that drags is scrolling the page.
  dragmode: matchMedia("(any-pointer: coarse)").matches ? false : "zoom",
};
const LONGEST_LABEL = 30;
const LOG_TICKS = [-6, -5, -4, -3, -2, -1, 0, 1, 2].flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
const LOG_AXIS = { type: "log", tickvals: LOG_TICKS, ticktext: LOG_TICKS.map((tick) => `${tick}%`), ticksuffix: "" };

// Plotly reads tags and entities in its texts.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const colourOf = (number) => getComputedStyle(document.body).getPropertyValue(`--colour-${number % 10}`);

// Related products often differ only at one end of their names, so the middle is what goes.
function shortened(text, longest = LONGEST_LABEL) {
  const letters = Array.from(new Intl.Segmenter().segment(text), (each) => each.segment);
  const half = longest / 2;
  return letters.length > longest ? `${letters.slice(0, half).join("")}…${letters.slice(1 - half).join("")}` : text;
}

// Left to itself, Plotly gives a lone dot a margin that reaches below 0% or far above 100%.
function shareRange(shares) {
  if (!shares.length) return { range: [0, 100] };
  const [least, most] = [Math.min(...shares), Math.max(...shares)];
  const margin = 0.06 * (most - least || most);
  const low = Math.max(0, least - margin);
  // Above 100% there is room for a dot, but not for a tick.
  return { range: [low, Math.min(100 + 0.03 * (100 - low), most + margin)] };
}

// Paper has another width than the window, and there is no time to draw again.
function makeChartsScale() {
  for (const svg of document.querySelectorAll(".main-svg")) {
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
  }
}

function restoreCharts() {
  for (const svg of document.querySelectorAll(".main-svg")) svg.removeAttribute("viewBox");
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
      colorscale: [[0, "#6fb1e4"], [0.5, "#8a5cc2"], [1, "#e0352b"]],
      colorbar: { title: { text: "Lift" }, thickness: 12, outlinewidth: 0 },
    },
  };
  const isWide = Math.max(...trace.x) > 10 * Math.min(...trace.x);
  const axis = (text) => ({ title: { text }, ticksuffix: "%", zeroline: false });
  const xaxis = { ...axis("Support: share of all baskets"), ...(isWide ? LOG_AXIS : shareRange(trace.x)) };
  const yaxis = { ...axis("Confidence"), ...shareRange(trace.y) };
  const margin = { l: 60, r: 10, t: 10, b: 50 };
  Plotly.react(element, [trace], { ...LAYOUT, margin, xaxis, yaxis }, CONFIG);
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
