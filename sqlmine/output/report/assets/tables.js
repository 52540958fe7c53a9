// A table that can be searched, sorted and paged. Users' text only ever goes through textContent.
"use strict";

const spelled = (number) => number.toLocaleString("en-US");

class Listing {
  constructor(table, pageSize) {
    this.table = table;
    this.pageSize = pageSize;
    this.section = document.getElementById(table.part);
    this.search = this.find("input");
    this.headers = [...this.section.querySelectorAll("th")];
    this.sorted = table.rows;
    this.segment = null;
    this.focus = null;
    this.onChange = () => {};
    for (const row of table.rows) {
      const words = row.cells.filter((_, place) => !table.columns[place].isNumber || place === 0);
      row.text = [...words, row.codes].join("\n").toLowerCase();
    }
    this.search.addEventListener("input", () => this.filter());
    this.find(".focus").addEventListener("click", () => this.focusOn(null));
    this.find(".previous").addEventListener("click", () => this.draw(this.start - this.pageSize));
    this.find(".next").addEventListener("click", () => this.draw(this.start + this.pageSize));
    this.headers.forEach((header, place) => header.addEventListener("click", () => this.sort(place)));
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  // `focus` has a label and a test of rows, or is null.
  focusOn(focus) {
    this.focus = focus;
    this.find(".focus").hidden = !focus;
    if (focus) {
      this.find(".focus").textContent = `${focus.label} ✕`;
      this.search.value = "";
      this.section.scrollIntoView();
    }
    this.filter();
  }

  sort(place) {
    const { isNumber } = this.table.columns[place];
    const before = this.headers[place].getAttribute("aria-sort");
    const descends = before ? before === "ascending" : isNumber;
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[place].setAttribute("aria-sort", descends ? "descending" : "ascending");
    const collator = new Intl.Collator(undefined, { numeric: true });
    const compare = (one, other) =>
      isNumber ? one.numbers[place] - other.numbers[place] : collator.compare(one.cells[place], other.cells[place]);
    const isBlank = (row) => row.cells[place] === "";
    this.sorted = [...this.table.rows].sort(
      (one, other) => isBlank(one) - isBlank(other) || (descends ? -1 : 1) * compare(one, other),
    );
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    this.matching = this.sorted.filter(
      (row) =>
        (this.segment === null || row.segment === null || row.segment === this.segment) &&
        (!this.focus || this.focus.test(row)) &&
        words.every((word) => row.text.includes(word)),
    );
    this.draw(0);
    this.onChange(this.matching);
  }

  draw(start) {
    this.start = start;
    const rows = this.matching.slice(start, start + this.pageSize);
    const body = this.find("tbody");
    body.replaceChildren();
    for (const row of rows) {
      const line = body.insertRow();
      row.cells.forEach((text, place) => {
        const cell = line.insertCell();
        cell.textContent = text;
        cell.classList.toggle("number", this.table.columns[place].isNumber);
      });
    }
    const end = start + rows.length;
    this.find("[role=status]").textContent = rows.length
      ? `${spelled(start + 1)}–${spelled(end)} of ${spelled(this.matching.length)}`
      : `No ${this.table.noun} on this page match.`;
    this.find(".previous").disabled = start === 0;
    this.find(".next").disabled = end === this.matching.length;
  }
}
