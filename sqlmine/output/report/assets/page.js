// Connects the page's data to its tables, charts, cards and choice of segment.
"use strict";

const FIRST_BUNDLES = 6;
const PRINTED_ROWS = 200;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const data = JSON.parse(byId("data").textContent);
const listings = data.tables.map(
  (table, place) => new Listing(table, place ? 10 : 20, (change, isStep) => chooseIn(place, change, isStep)),
);
const [main] = listings;
const cards = all("article");
const segments = data.segments.map(([name]) => name);

// All that the reader has chosen. The page is drawn from this alone, and the browser's history keeps it.
const FIRST_STATE = { page: data.page, segment: null, showsAllBundles: false, views: listings.map(() => UNTOUCHED) };
let state = null;
let waitingScatter;

function choose(change, isStep = false) {
  show({ ...state, ...change });
  history[isStep ? "pushState" : "replaceState"](state, "");
}

function chooseIn(place, change, isStep) {
  choose({ views: state.views.map((view, at) => (at === place ? { ...view, ...change } : view)) }, isStep);
}

function focusOn(focus) {
  chooseIn(0, { ...UNTOUCHED, sort: state.views[0].sort, focus }, true);
  main.find("h2").focus({ preventScroll: true });
  main.section.scrollIntoView();
}

function show(next) {
  const before = state;
  state = next;
  const isNewSegment = before?.segment !== state.segment;
  listings.forEach((listing, place) => {
    if (isNewSegment || before.views[place] !== state.views[place]) {
      listing.show(state.views[place], listing.table.part === "segments" ? null : state.segment);
    }
  });
  if (isNewSegment) showSegment();
  if (!byId("bundles")) return;
  showBundles();
  if (isNewSegment) showNetwork();
  if (!isNewSegment && before.views[0] === state.views[0]) return;
  // Typing stays quick if the chart waits for a pause.
  clearTimeout(waitingScatter);
  waitingScatter = setTimeout(showScatter, before ? 250 : 0);
}

function showScatter() {
  clearTimeout(waitingScatter);
  waitingScatter = null;
  drawScatter(byId("scatter"), main.table.columns, main.matching);
}

const isInSegment = (element) => state.segment === null || [undefined, state.segment].includes(element.dataset.segment);

function showSegment() {
  const place = segments.indexOf(state.segment);
  byId("segment").selectedIndex = place + 1;
  byId("figures").replaceChildren(
    ...(data.segments[place]?.[1] ?? data.figures).map(([figure, caption]) => {
      const entry = document.createElement("li");
      entry.append(elementWith("b", figure), ` ${caption}`);
      return entry;
    }),
  );
  const sentences = all("#opening li");
  for (const sentence of sentences) sentence.hidden = !isInSegment(sentence);
  if (byId("opening")) byId("none-listed").hidden = sentences.some(isInSegment);
}

function showBundles() {
  const own = cards.filter(isInSegment);
  const shown = new Set(state.showsAllBundles ? own : own.slice(0, FIRST_BUNDLES));
  for (const card of cards) card.hidden = !shown.has(card);
  byId("more-bundles").hidden = byId("bundles-shown").hidden = own.length === shown.size;
  byId("more-bundles").textContent = `Show all ${spelled(own.length)} bundles`;
  byId("bundles-shown").textContent = `These are the first ${shown.size} of ${spelled(own.length)} bundles.`;
}

function showNetwork() {
  // Segments are mined apart, and so are drawn apart.
  const whole = data.networks.find((each) => state.segment === null || each.segment === state.segment);
  byId("network").hidden = !whole;
  const network = whole && fitted(whole, byId("network").clientWidth);
  byId("network-about").textContent = network ? describe(network) : "There are no bundles to draw.";
  if (!network) return;
  drawNetwork(byId("network"), network, ({ name, item }) => focusOn({ label: name, item, segment: network.segment }));
}

if (byId("bundles")) {
  for (const card of cards) {
    const focus = { label: card.querySelector("h3").textContent, bundle: Number(card.dataset.bundle) };
    card.querySelector("button").addEventListener("click", () => focusOn(focus));
  }
  byId("more-bundles").addEventListener("click", () => {
    choose({ showsAllBundles: true });
    cards.filter(isInSegment)[FIRST_BUNDLES].querySelector("h3").focus();
  });
  // A phone changes the window's height as it scrolls.
  let width = window.innerWidth;
  window.addEventListener("resize", () => {
    if (width !== window.innerWidth && !matchMedia("print").matches) showNetwork();
    width = window.innerWidth;
  });
}
if (byId("importance")) drawImportance(byId("importance"), data.importance);
if (byId("gains-curve")) {
  drawGains(byId("gains-curve"), data.deciles);
  drawCalibration(byId("calibration-curve"), data.deciles);
}
for (const button of all(".tree button")) {
  button.addEventListener("click", () =>
    button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") === "false")),
  );
}

byId("segment-choice").hidden = segments.length === 0;
for (const name of segments) byId("segment").add(new Option(name));
byId("segment").addEventListener("change", (event) => {
  const views = state.views.map((view) => ({ ...view, focus: null, start: 0 }));
  choose({ segment: segments[event.target.selectedIndex - 1] ?? null, showsAllBundles: false, views }, true);
});

let openedToPrint = [];
window.addEventListener("beforeprint", () => {
  openedToPrint = all("details:not([open])");
  for (const details of openedToPrint) details.open = true;
  for (const listing of listings) listing.showRows(PRINTED_ROWS);
  if (waitingScatter) showScatter();
  makeChartsScale();
});
window.addEventListener("afterprint", () => {
  for (const details of openedToPrint) details.open = false;
  for (const listing of listings) listing.showRows();
  restoreCharts();
});

// The file may have been written anew since the history last saw it.
const showRemembered = () => show(history.state?.page === data.page ? history.state : FIRST_STATE);
window.addEventListener("popstate", showRemembered);
showRemembered();
