// Which calls a reader's filter leaves, and where in them the words are.

/** @typedef {{q: string, outcome: string, badge: string}} Filter */

const NO_FILTER = { q: "", outcome: "", badge: "" };

/** The members of a payload that hold what a tool got and gave, with their titles. */
const CONTENT = { inputs: "Input", outputs: "Output", error: "Error", attributes: "Attributes" };

const EXCERPT = { before: 30, after: 70 };
const MOST_EMBEDDINGS = 2;

/** @param {Filter} filter */
const isFiltering = ({ q, outcome, badge }) => Boolean(wordsOf(q).length || outcome || badge);

/** Tools often return JSON as text, whose escapes would hide a word. @param {Json | undefined} value */
function embeddedJson(value) {
  let inner;
  if (/^\s*[[{]/.test(asText(value))) faultOf(() => (inner = readRecord(utf8(`{"":${value}}`))));
  return inner && Object.keys(inner).length === 1 ? inner[""] : undefined;
}

/** Visits each value of a call with its name, as a row prints them. @param {Call} call @param {(text: string, path: string[]) => void} visit */
function eachValue(call, visit) {
  /** @type {string[]} */
  const path = [];
  /** @param {string} name @param {Json | undefined} value @param {string} step @param {number} embeddings */
  function descend(name, value, step, embeddings) {
    const label = name && `${name}: `;
    const inner = embeddings < MOST_EMBEDDINGS && embeddedJson(value);
    if (inner) return descend(name, inner, step, embeddings + 1);
    if (isObject(value) || Array.isArray(value)) {
      if (label) visit(label, path);
      path.push(step);
      for (const [key, member] of Object.entries(value)) {
        if (isObject(value)) descend(key, member, key, embeddings);
        else descend("", member, `item ${Number(key) + 1}`, embeddings);
      }
      path.pop();
    } else if (label || value !== null) {
      visit(label + plainly(value), name ? path : [...path, step]);
    }
  }
  const [start] = call.entries;
  const { payload } = call.last;
  for (const [member, title] of Object.entries(CONTENT)) {
    if (member in payload) descend("", payload[member], title, 0);
    if (member in start.payload && start.payload[member] !== null && !isSame(start.payload[member], payload[member])) {
      descend("", start.payload[member], `${title} at the start`, 0);
    }
  }
}

/** @type {WeakMap<Entry, string>} */
const searchTexts = new WeakMap();

/** @param {Call} call */
function searchText(call) {
  if (!searchTexts.has(call.last)) {
    const ids = [markerOf(call.last).call_id, ...call.entries.map((entry) => entry.record.id)];
    const texts = [call.tool, ...ids.map(asText)];
    eachValue(call, (text) => texts.push(text));
    searchTexts.set(call.last, folded(texts.join(TEXT_END)));
  }
  return searchTexts.get(call.last) ?? "";
}

/**
 * Gathers the calls that have all the words. The job's goal and labels belong to every call, so they
 * count only if no call has the words by itself.
 * @param {Subject} subject @param {Filter} filter @param {number} most  how many to keep; the rest are counted
 */
function finder(subject, filter, most = Infinity) {
  const words = wordsOf(filter.q);
  const opening = subject.calls.slice(0, 1).filter((call) => isOwnEntry(call, "open"));
  const beyondGoal = words.filter((word) => !opening.some((call) => hasWord(searchText(call), word)));
  const [own, byGoal] = [false, true].map((byGoal) => ({ calls: /** @type {Call[]} */ ([]), found: 0, byGoal }));
  let [total, unread] = [0, 0];
  return {
    /** @param {Call} call */
    add(call) {
      if (!isToolCall(call)) return;
      total++;
      // A call that has no result yet is among those whose outcome is unknown.
      if (filter.outcome && filter.outcome !== call.outcome.replace("pending", "unknown")) return;
      if (filter.badge && filter.badge !== call.lane) return;
      if (words.length > 0 && (call.last.withheld || isInputLeftOut(call))) unread++;
      const lacking = words.filter((word) => !hasWord(searchText(call), word));
      const list = lacking.length === 0 ? own : byGoal;
      if (!lacking.some((word) => beyondGoal.includes(word)) && list.found++ < most) list.calls.push(call);
    },
    result: () => ({ ...(own.found > 0 || byGoal.found === 0 ? own : byGoal), total, unread }),
  };
}

/** @typedef {ReturnType<ReturnType<typeof finder>["result"]>} Found */

/** Finds the words in a call's values, however deep. @param {Call} call @param {Word[]} words @param {number} most */
function excerptsOf(call, words, most) {
  /** @type {{place: string, text: string}[]} */
  const excerpts = [];
  if (words.length === 0) return excerpts;
  eachValue(call, (text, path) => {
    let end = 0;
    for (const [from, to] of excerpts.length < most ? hitsIn(text, words) : []) {
      if (to <= end || excerpts.length >= most) continue;
      const start = wholeCharacters(text, Math.max(0, from - EXCERPT.before));
      end = wholeCharacters(text, Math.min(text.length, to + EXCERPT.after));
      const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
      excerpts.push({ place: path.join(" › "), text: excerpt });
    }
  });
  return excerpts;
}

/** Moves an index out of the middle of a surrogate pair. @param {string} text @param {number} index */
const wholeCharacters = (text, index) => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);
