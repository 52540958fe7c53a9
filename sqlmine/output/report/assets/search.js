// What a search matches.
"use strict";

// Without case and accents, and with one space on each side of a comparison.
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u064b-\u0652]/g, "")
    .toLowerCase()
    .replace(/[<>=!]+/g, " $& ")
    .replace(/\s+/g, " ")
    .trim();

function wholly(phrase) {
  const escaped = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])${escaped}(?![\\p{L}\\p{M}\\p{N}]|\\.\\d)`, "u");
}

// Returns a test of rows, whose `text` is folded. A word that some row has whole is not found inside others.
function searchFor(typed, rows) {
  const wanted = folded(typed);
  if (!wanted) return () => true;
  // A comparison means nothing word by word, and "age > 6" is not a part of "age > 60".
  if (/\S [<>=!]+ [-\d]/.test(wanted)) {
    const pattern = wholly(wanted);
    return (row) => pattern.test(row.text);
  }
  const tests = (/[<>=]/.test(wanted) ? [wanted] : wanted.split(" ")).map((word) => {
    const pattern = wholly(word);
    const hasWhole = (row) => pattern.test(row.text);
    return rows.some(hasWhole) ? hasWhole : (row) => row.text.includes(word);
  });
  return (row) => tests.every((test) => test(row));
}
