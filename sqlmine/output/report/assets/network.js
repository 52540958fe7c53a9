// The network of products.
"use strict";

const NARROW = { width: 480, nodes: 24, label: 16 };

// On a narrow screen, only as many of the leading bundles as leave room for their names.
function fitted(network, width) {
  if (width >= NARROW.width || network.nodes.length <= NARROW.nodes) return network;
  const nodes = network.nodes.filter((node) => node.colour < network.nodes[NARROW.nodes].colour);
  const links = network.links.filter(([one, other]) => Math.max(one, other) < nodes.length);
  return { ...network, nodes, links, isNarrowed: true };
}

function describe({ segment, nodes, links, allNodes, allLinks, isNarrowed }) {
  const lines = isNarrowed ? "Only their strongest lines are drawn." : `The strongest ${links.length} of their ${spelled(allLinks)} lines are drawn.`;
  return [
    segment === null ? "" : `For ${segment}.`,
    "A line joins two products of a rule, and a colour is a bundle. Choose a dot for its rules.",
    nodes.length < allNodes ? `These are ${nodes.length} of ${spelled(allNodes)} products, from the leading bundles.` : "",
    links.length < allLinks ? lines : "",
  ].join(" ");
}

// The dots are one stop for the Tab key, and the arrow keys go round the ring.
function makeReachable(element, nodes, onChoice) {
  const dots = [...element.querySelectorAll(".point")];
  dots.forEach((dot, place) => {
    dot.setAttribute("role", "button");
    dot.setAttribute("aria-label", nodes[place].name);
    dot.setAttribute("tabindex", place ? "-1" : "0");
    dot.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (step) dots.at((place + step) % dots.length).focus();
      else onChoice(nodes[place]);
    };
  });
}

// The items stand in a ring, bundle by bundle, so that no name can hide another.
function drawNetwork(element, { nodes, links }, onChoice) {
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
  const isNarrow = size < NARROW.width;
  const label = (point) => shortened(point.name, isNarrow ? NARROW.label : LONGEST_LABEL);
  const font = { size: isNarrow || nodes.length > 40 ? 9.5 : 11 };
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${font.size}px ${LAYOUT.font.family}`;
  const widths = points.map((point) => ruler.measureText(label(point)).width);
  const radius = Math.max(size / 2 - Math.max(...widths) - 14, size / 6);
  const annotations = points.map((point, place) => ({
    text: plain(label(point)),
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
  Plotly.newPlot(element, [trace], { ...LAYOUT, ...axes, margin, shapes, annotations, dragmode: false }, CONFIG);
  makeReachable(element, nodes, onChoice);
  element.on("plotly_afterplot", () => makeReachable(element, nodes, onChoice));
  element.on("plotly_click", (event) => onChoice(nodes[event.points[0].pointIndex]));
}
