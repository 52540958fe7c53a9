// A table that can be searched, sorted and paged. Users' text only ever goes through textContent.
"use strict";

const spelled = (number) => number.toLocaleString("en-US");
// In a cell, the name of each item stands between two marks. Split at them, the odd pieces are the names.
const piecesOf = (cell) => cell.split(/\u2068([^\u2068\u2069]*)\u2069/);
const collator = new Intl.Collator(undefined, { numeric: true });

function elementWith(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

// All that a reader can choose of a table. `focus` is a bundle or an item of the network, with its label.
const UNTOUCHED = { search: "", item: null, focus: null, sort: null, start: 0 };

class Listing {
  // `choose` is told each change that the reader asks for, and whether it is a step that Back undoes.
  constructor(table, pageSize, choose) {
    this.table = table;
    this.pageSize = pageSize;
    this.section = document.getElementById(table.part);
    this.headers = [...this.section.querySelectorAll("th")];
    for (const row of table.rows) {
      row.pieces = row.cells.map(piecesOf);
      row.cells = row.pieces.map((pieces) => pieces.join(""));
      row.names = row.pieces.flatMap((pieces) => pieces.filter((_, place) => place % 2));
      const words = row.cells.filter((_, place) => !table.columns[place].isNumber || place === 0);
      row.text = [...words, row.codes].map(folded).join("\n");
    }
    this.names = [...new Set(table.rows.flatMap((row) => row.names))].sort(collator.compare);
    const picker = this.find("select");
    picker.hidden = this.names.length === 0;
    for (const name of this.names) picker.add(new Option(name));

    const on = (selector, event, act) => this.find(selector).addEventListener(event, act);
    on("input", "input", (event) => choose({ search: event.target.value, start: 0 }));
    on("select", "change", () => choose({ item: this.names[picker.selectedIndex - 1] ?? null, start: 0 }, true));
    on(".focus", "click", () => {
      choose({ focus: null, start: 0 }, true);
      this.find("h2").focus();
    });
    for (const [selector, step] of [[".previous", -pageSize], [".next", pageSize]]) {
      on(selector, "click", () => this.has(this.view.start + step) && choose({ start: this.view.start + step }));
    }
    this.headers.forEach((header, place) =>
      header.addEventListener("click", () => {
        const { sort } = this.view;
        const descends = sort?.place === place ? !sort.descends : table.columns[place].isNumber;
        choose({ sort: { place, descends }, start: 0 });
      }),
    );
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  has(start) {
    return start >= 0 && start < this.matching.length;
  }

  show(view, segment) {
    this.view = view;
    const { search, item, focus, sort } = view;
    const isFound = searchFor(search, this.table.rows);
    const isInFocus = (row) =>
      "bundle" in focus ? row.bundle === focus.bundle : row.segment === focus.segment && row.items.includes(focus.item);
    this.matching = this.table.rows.filter(
      (row) =>
        (segment === null || row.segment === null || row.segment === segment) &&
        (item === null || row.names.includes(item)) &&
        (!focus || isInFocus(row)) &&
        isFound(row),
    );
    if (sort) this.matching.sort(this.comparing(sort));
    this.showControls();
    this.showRows();
  }

  comparing({ place, descends }) {
    const { isNumber } = this.table.columns[place];
    const compare = (one, other) =>
      isNumber ? one.numbers[place] - other.numbers[place] : collator.compare(one.cells[place], other.cells[place]);
    const isBlank = (row) => row.cells[place] === "";
    return (one, other) => isBlank(one) - isBlank(other) || (descends ? -1 : 1) * compare(one, other);
  }

  showControls() {
    const { search, item, focus, sort } = this.view;
    if (this.find("input").value !== search) this.find("input").value = search;
    this.find("select").selectedIndex = this.names.indexOf(item) + 1;
    this.find(".focus").hidden = !focus;
    this.find(".focus").replaceChildren(elementWith("bdi", focus?.label ?? ""));
    this.find(".searched").textContent = [search && `Search: “${search}”.`, item !== null && `Only with “${item}”.`]
      .filter(Boolean)
      .join(" ");
    const direction = sort?.descends ? "descending" : "ascending";
    for (const header of this.headers) header.removeAttribute("aria-sort");
    if (sort) this.headers[sort.place].setAttribute("aria-sort", direction);
    this.find(".order").textContent = sort
      ? `Ordered by “${this.table.columns[sort.place].heading}”, ${direction}.`
      : this.table.order;
  }

  showRows(count = this.pageSize) {
    const { start } = this.view;
    const rows = this.matching.slice(start, start + count);
    const body = this.find("tbody");
    body.replaceChildren();
    for (const row of rows) {
      const line = body.insertRow();
      row.pieces.forEach((pieces, place) => {
        const cell = line.insertCell();
        if (this.table.columns[place].isSeries) return cell.append(sparkline(row.numbers[place]));
        cell.append(...pieces.map((text, at) => (at % 2 ? elementWith("bdi", text) : text)));
        const { length } = row.cells[place];
        cell.className = this.table.columns[place].isNumber ? "number" : length > 20 ? "long" : length <= 10 ? "short" : "";
      });
    }
    this.find("[role=status]").textContent = rows.length
      ? `${spelled(start + 1)}–${spelled(start + rows.length)} of ${spelled(this.matching.length)}`
      : `No ${this.table.noun} on this page match.`;
    // A button that is truly disabled loses the keyboard's focus.
    this.find(".previous").setAttribute("aria-disabled", String(start === 0));
    this.find(".next").setAttribute("aria-disabled", String(!this.has(start + this.pageSize)));
  }
}
