// Shows recorded text so that it reads as it was recorded. The patterns come from RecordedText.java.

const INVISIBLE = new RegExp(`(${PATTERNS.invisible})`, "gu");
const RIGHT_TO_LEFT_WORDS = new RegExp(`(${PATTERNS.rightToLeftWords})`, "u");

/** A line that is set right to left. One with brackets is taken for data, and is not. */
const RIGHT_TO_LEFT_PROSE = new RegExp(`^\\s*${PATTERNS.rightToLeft}[^()[\\]{}<>]*$`, "u");

/** Parts what stands between right-to-left words from the punctuation of their sentence. */
const INSERTION = /^((?:[,:;.!?]* )?)(.*?)([,:;.!?]? ?)$/su;

/** @param {string} character */
const spell = (character) =>
  `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** For where there can be no markup, as in the window's title. @param {string} text */
const spelt = (text) => text.replace(INVISIBLE, spell);

/** @param {string} text @param {RegExp} pattern  with one group @param {(part: string) => Child} match @param {(part: string) => Child} rest */
const mapParts = (text, pattern, match, rest) =>
  text.split(pattern).map((part, index) => part && (index % 2 ? match : rest)(part));

/** @param {string} text */
const recorded = (text) =>
  h(
    "bdo.recorded",
    { dir: "ltr" },
    RIGHT_TO_LEFT_WORDS.test(text) ? text.split(/(?<=\n)/).map(lineView) : visible(text),
  );

/** Each line finds its own direction, and numbers and sums keep theirs. @param {string} line @returns {Child} */
function lineView(line) {
  const text = line.replace(/\r?\n$/, "");
  const end = line.slice(text.length);
  if (!RIGHT_TO_LEFT_PROSE.test(text) || text.search(INVISIBLE) >= 0) {
    /** @param {string} words */
    const reversed = (words) => h("bdi", { dir: "rtl" }, words);
    return [visible(text, (part) => mapParts(part, RIGHT_TO_LEFT_WORDS, reversed, String)), end];
  }
  /** @param {string} between */
  function insertion(between) {
    const [, before, inner, after] = INSERTION.exec(between) ?? [];
    return [before, inner && h("bdo", { dir: "ltr" }, inner), after];
  }
  return [h("bdi", { dir: "rtl" }, mapParts(text, RIGHT_TO_LEFT_WORDS, String, insertion)), end];
}

/** @param {string} text @param {(part: string) => Child} rest */
const visible = (text, rest = String) =>
  mapParts(text, INVISIBLE, (character) => h("span.spelt", {}, spell(character)), rest);

/** For a row, in which a line's end would pass for a space. @param {string} text */
const oneLine = (text) => recorded(text.replace(/\r?\n/g, " ↵ "));

/** @param {Json | undefined} text */
const code = (text) => asText(text) && h("code", {}, recorded(asText(text)));

/** Marks the words in the recorded text under an element. @param {HTMLElement} element @param {Word[]} words */
function highlight(element, words) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (words.length > 0 && walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    if (!node.parentElement?.closest(".recorded") || node.parentElement.closest("mark, .spelt")) continue;
    const parts = document.createDocumentFragment();
    let done = 0;
    for (const [start, end] of hitsIn(node.data, words)) {
      if (end <= done) continue;
      parts.append(node.data.slice(done, start), h("mark", {}, node.data.slice(Math.max(start, done), end)));
      done = end;
    }
    if (done > 0) node.replaceWith(parts, node.data.slice(done));
  }
  return element;
}
