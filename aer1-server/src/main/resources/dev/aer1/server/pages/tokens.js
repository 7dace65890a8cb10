// Finds a word in a text as `aer1 find` does: as whole tokens, whatever their case and accents. See Tokens.java there.

/** @typedef {{folded: string, tokens: string[]}} Word  Without tokens, it is looked for as it is. */
/** @typedef {[number, number]} Span */

/** Parts two texts that are searched as one, so that no phrase runs from one into the next. */
const TEXT_END = "\uffff";

const WITHOUT_SPACES = "\\u0e00-\\u109f\\u1780-\\u17ff\\u2e80-\\ua4cf\\uac00-\\ufaff\\u{20000}-\\u{3ffff}";
const WORD_PART = "\\p{L}\\p{Nd}\\p{Mc}\\p{Mn}";
const JOINS = `(?![${WITHOUT_SPACES}\\ufe00-\\ufe0f])[${WORD_PART}]`;
const TOKEN = new RegExp(
  `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?!${JOINS})` +
    `|(?:${JOINS}|(?<=\\d)\\.(?=\\d))+|(?![\\ufe00-\\ufe0f])[${WORD_PART}\\p{So}\\uffff]`,
  "gu",
);

/** Finds ord4711, 20kg and the 04t09 of a timestamp, but not what looks random, as a4711f. */
const HAS_PARTS = /^(?:[\d.]+[^\d.]+|[^\d.]+[\d.]+|\d\dt\d\d)$/;

/** An e-mail address finds only itself, and no other that has the same tokens. */
const ADDRESS = /^[\w.+-]+@[\w-]+\.[\w.-]*[a-z]$/;

/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ς: "σ", ø: "o", ł: "l", đ: "d" };

/** Through upper case, so that ß equals ss. @param {string} text */
const folded = (text) =>
  /^[\0-\x7f\uffff]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKC")
        .toLowerCase()
        .toUpperCase()
        .toLowerCase()
        .normalize("NFD")
        .replace(/[\u0300-\u036fςøłđ]/g, (letter) => PLAIN_LETTERS[letter] ?? "")
        .normalize();

/** @param {string} text  folded @returns {Generator<{token: string, start: number, end: number}>} */
function* tokensOf(text) {
  for (const { 0: run, index } of text.matchAll(TOKEN)) {
    let end = index;
    for (const part of (HAS_PARTS.test(run) && run.match(/[\d.]+|[^\d.]+/g)) || [run]) {
      yield { token: withoutTrailingZeros(part), start: end, end: (end += part.length) };
    }
  }
}

/** 19.90 is 19.9, but 10.0.0.10 is no number. @param {string} token */
function withoutTrailingZeros(token) {
  if (!/^\d+\.\d+$/.test(token)) return token;
  let end = token.length;
  while (token[end - 1] === "0") end--;
  return token.slice(0, token[end - 1] === "." ? end - 1 : end);
}

/** Double quotes make a phrase. The marks between a row's values may have been copied with them. @param {string} query @returns {Word[]} */
const wordsOf = (query) =>
  [...query.matchAll(/"([^"]+)"|\S+/g)]
    .map(([word, phrase]) => folded(phrase ?? word))
    .filter((text) => !/^[\s·↵]*$/.test(text))
    .map((text) => ({ folded: text, tokens: Array.from(tokensOf(text), ({ token }) => token) }));

/** @param {string} text  folded @param {Word} word @returns {Generator<Span>} */
function* spansOf(text, { folded, tokens }) {
  if (!text.includes(tokens[0] ?? folded)) return;
  if (tokens.length === 0) {
    for (let at = 0; (at = text.indexOf(folded, at)) >= 0;) yield [at, (at += folded.length)];
    return;
  }
  if (ADDRESS.test(folded)) {
    const alone = new RegExp(`(?<![a-z0-9][._+-]?)${folded.replace(/[.+]/g, "\\$&")}(?![.-]?[a-z0-9])`, "g");
    for (const { index } of text.matchAll(alone)) yield [index, index + folded.length];
    return;
  }
  const recent = [];
  for (const found of tokensOf(text)) {
    if (recent.push(found) > tokens.length) recent.shift();
    if (tokens.every((token, index) => token === recent[index]?.token)) yield [recent[0].start, found.end];
  }
}

/** @param {string} text  folded @param {Word} word */
const hasWord = (text, word) => !spansOf(text, word).next().done;

/** @param {string} text  as it was recorded @param {Word[]} words @returns {Span[]} in order */
function hitsIn(text, words) {
  const lower = folded(text);
  const spans = words.flatMap((word) => [...spansOf(lower, word)]).sort(([a], [b]) => a - b);
  if (spans.length === 0 || lower === text.toLowerCase() && lower.length === text.length) return spans;
  // Folding has changed some lengths.
  const origins = [...text.matchAll(/\P{M}\p{M}*|\p{M}+/gu)].flatMap(({ 0: letter, index }) =>
    Array(folded(letter).length).fill(index),
  );
  return spans.map(([start, end]) => [origins[start] ?? text.length, origins[end] ?? text.length]);
}
