// Connects the page's data to its tables, charts, cards and choice of segment.
"use strict";

const FIRST_BUNDLES = 6;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const listings = data.tables.map((table, place) => new Listing(table, place ? 10 : 20));
const [main] = listings;
const cards = [...document.querySelectorAll("article")];
const segments = [...new Set(main.table.rows.map((row) => row.segment))].filter((name) => name !== null).sort();
let segment = null;

function showBundles(most) {
  const own = cards.filter((card) => segment === null || card.dataset.segment === segment);
  const shown = new Set(own.slice(0, most));
  for (const card of cards) card.hidden = !shown.has(card);
  byId("more-bundles").hidden = own.length <= most;
  byId("more-bundles").textContent = `Show all ${spelled(own.length)} bundles`;
}

function showNetwork() {
  // Segments are mined apart, and so are drawn apart.
  const network = data.networks.find((each) => segment === null || each.segment === segment);
  byId("network").hidden = !network;
  byId("network-about").textContent = network ? describe(network) : "There are no bundles to draw.";
  if (!network) return;
  drawNetwork(byId("network"), network, (node) =>
    main.focusOn({ label: node.name, test: (row) => row.segment === network.segment && row.items.includes(node.item) }),
  );
}

function describe({ segment: name, nodes, links, allNodes, allLinks }) {
  return [
    name === null ? "" : `For ${name}.`,
    "A line joins two products of a rule, and a colour is a bundle. Click a dot for its rules.",
    nodes.length < allNodes ? `These are ${nodes.length} of ${spelled(allNodes)} products, from the leading bundles.` : "",
    links.length < allLinks ? `The strongest ${links.length} of their ${spelled(allLinks)} lines are drawn.` : "",
  ].join(" ");
}

function showSegment() {
  for (const listing of listings) {
    listing.segment = listing.table.part === "segments" ? null : segment;
    listing.focusOn(null);
  }
  if (byId("bundles")) {
    showBundles(FIRST_BUNDLES);
    showNetwork();
  }
}

if (byId("bundles")) {
  let waiting;
  main.onChange = (rows) => {
    // Typing stays quick if the chart waits for a pause.
    clearTimeout(waiting);
    waiting = setTimeout(() => drawScatter(byId("scatter"), main.table.columns, rows), waiting ? 250 : 0);
  };
  for (const card of cards) {
    const label = card.querySelector("h3").textContent;
    const test = (row) => row.bundle === Number(card.dataset.bundle);
    card.querySelector("button").addEventListener("click", () => main.focusOn({ label, test }));
  }
  byId("more-bundles").addEventListener("click", () => showBundles(Infinity));
  window.addEventListener("resize", showNetwork);
}
if (byId("importance")) drawImportance(byId("importance"), data.importance);
for (const button of document.querySelectorAll(".tree button")) {
  button.addEventListener("click", () =>
    button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") === "false")),
  );
}

byId("segment-choice").hidden = segments.length < 2;
for (const name of segments) byId("segment").add(new Option(name));
byId("segment").addEventListener("change", (event) => {
  segment = segments[event.target.selectedIndex - 1] ?? null;
  showSegment();
});
showSegment();
