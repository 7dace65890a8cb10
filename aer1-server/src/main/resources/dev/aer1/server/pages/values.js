// A recorded value as a tree, with marks where it is not the original.

const MARKS = objectOf({
  redacted: "secret removed",
  withheld: "not kept",
  partial: "only some fields kept",
  shortened: "shortened",
  binary: "binary data, not kept",
  oversize: "too large to keep",
  stream: "a stream, not read",
  unserializable: "could not be read",
  unloaded: "not loaded",
  incomplete: "some members not read",
  number: "exact number",
  escaped: "shown with escapes",
  pairs: "shown as name and value pairs",
  text: "not JSON",
});

/** A payload may hold half a million values, so they are drawn a portion at a time. */
const PORTION = { values: 200, characters: 4000, depth: 6 };

/**
 * @param {Json | undefined} value @param {string} pointer @param {JsonObject} marks
 * @param {{left: number}} budget @param {number} depth @returns {Child}
 */
function valueView(value, pointer, marks, budget = { left: PORTION.values }, depth = 0) {
  budget.left--;
  const mark = asObject(marks[pointer]);
  const words = asList(mark.as)
    .map(asText)
    .filter((word) => word !== "wire");
  const size = typeof mark.size === "number" ? ` (${counted(mark.size, "byte")})` : "";
  const chips = words.map((word) => h("span.mark", {}, asText(MARKS[word]) || recorded(word), size));
  if (value === null && chips.length) return chips;
  if (typeof value === "string") return [textView(value, 0), chips];
  if (!Array.isArray(value) && !isObject(value)) {
    return [h("span.literal", {}, textView(plainly(value), 0)), chips];
  }
  const members = Object.entries(value);
  if (members.length === 0) return [h("span.empty", {}, "empty"), chips];
  const list = h("dl.tree", {});
  list.classList.toggle("items", Array.isArray(value));
  list.classList.toggle("deep", depth > PORTION.depth);

  /** @param {number} next @param {{left: number}} allowed */
  function extend(next, allowed) {
    for (; next < members.length && allowed.left > 0; next++) {
      const [name, member] = members[next];
      const below = `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
      const label = Array.isArray(value) ? `${next + 1}.` : textView(name, 0);
      const nested = Object.keys(isObject(member) ? member : asList(member)).length > 0;
      list.append(
        h(
          nested ? "div.nested" : "div",
          {},
          h("dt", {}, label),
          h("dd", {}, valueView(member, below, marks, allowed, depth + 1)),
        ),
      );
    }
    if (next < members.length) {
      list.append(
        more(counted(members.length - next, "more item"), () => extend(next, { left: PORTION.values })),
      );
    }
  }

  extend(0, budget);
  return [chips, list];
}

/** @param {string} text @param {number} from @returns {HTMLElement} */
function textView(text, from) {
  // The portions double.
  let end = wholeCharacters(text, 2 * from + PORTION.characters);
  // They end with a line where they can, as each half of one would find its own direction.
  const lineEnd = end < text.length ? text.lastIndexOf("\n", end) + 1 : 0;
  if (lineEnd > (from + end) / 2) end = lineEnd;
  const view = h("span", {}, text ? recorded(text.slice(from, end)) : h("span.empty", {}, "empty text"));
  if (end < text.length) {
    view.append(more(counted(text.length - end, "more character"), () => view.append(textView(text, end))));
  }
  return view;
}

/** @param {string} what @param {() => void} draw */
function more(what, draw) {
  function click() {
    const { parentElement: parent, previousElementSibling: before } = control;
    control.remove();
    draw();
    const first = /** @type {HTMLElement} */ (before ? before.nextElementSibling : parent?.firstElementChild);
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
  const control = h("button.more", { type: "button", click }, `${what}…`);
  return control;
}
