// Finds and marks words in the text as it is shown.

const PLAIN = {"ß": "ss", "ς": "σ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "∗": "*", "⁄": "/"};
const ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"};

// Letter by letter, so that a match can be traced back to the letters that are shown.
const foldedLetters = new Map();
function foldedLetter(letter) {
  if (!foldedLetters.has(letter)) {
    const bare = letter.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}]/gu, "");
    const plain = bare.replace(/[\p{Pd}−]/gu, "-").replace(/[‘’′]/g, "'").replace(/[“”]/g, '"');
    foldedLetters.set(letter, PLAIN[plain] ?? plain);
  }
  return foldedLetters.get(letter);
}
const folded = text => text.replace(/[^\0-\x7f]/gu, foldedLetter).toLowerCase();

// One pattern for each word, or for each phrase in quotes. Spaces around a value's ± count for nothing.
function patternsOf(query) {
  const plain = folded(query).replace(/[_^]\{([^{}]*)\}/g, "$1")
    .replaceAll("+/-", "±").replace(/(?<=[\d%]) +(?=±)|(?<=±) +(?=[\d.])/g, "");
  const terms = [...plain.matchAll(/"([^"]*)"|[^\s"]+/g)].map(([word, phrase]) => (phrase ?? word).trim());
  return [...new Set(terms)].filter(Boolean).map(term => new RegExp(
    term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")
      .replace(/(?<=.)(?=±)|(?<=±)(?=.)/g, " *").replaceAll("±", "(?:±|\\+/-)"), "g"));
}

function wordsOf(table) {
  const {name, title, authors, caption, cells, notes, drafts} = table;
  return table.words ??= folded([name, title, authors, caption, cells, ...notes, ...drafts.map(draft => draft.text)]
    .join("\0").replace(/<\/t[dh]>/g, "\0").replace(/<[^>]*>/g, "").replace(/&(?:lt|gt|amp);/g, entity => ENTITIES[entity]));
}

const matches = (table, patterns) => patterns.every(pattern => wordsOf(table).search(pattern) >= 0);

// A match may run into a script, and is then several marks, of which the first has the class "start".
function markMatches(element, patterns) {
  const text = folded(element.textContent), inside = new Uint8Array(text.length);
  for (const found of patterns.flatMap(pattern => [...text.matchAll(pattern)])) {
    inside.fill(1, found.index, found.index + found[0].length);
  }
  if (!inside.includes(1)) return;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let at = 0, wasInside = false;
  for (const node of nodes) {
    const runs = [];
    for (const letter of node.data) {
      const length = folded(letter).length, isInside = length ? inside[at] === 1 : wasInside;
      if (runs.at(-1)?.isInside !== isInside) runs.push({isInside, isStart: !wasInside, text: ""});
      runs.at(-1).text += letter;
      at += length;
      wasInside = isInside;
    }
    node.replaceWith(...runs.map(({isInside, isStart, text}) =>
      isInside ? Object.assign(document.createElement("mark"), {textContent: text, className: isStart ? "start" : ""}) : text));
  }
}
