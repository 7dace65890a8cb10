// The inside of a call: what went in and came out, and where that is not the original.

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

/** @param {Call} call */
function callDetails(call) {
  const { payload, withheld } = call.last;
  const marks = asObject(payload.capture);
  /** @param {string} title @param {string} member */
  const section = (title, member) =>
    member in payload &&
    (payload[member] !== null || `/${member}` in marks || (isToolCall(call) && call.kind !== "start")) &&
    h("section", {}, h("h3", {}, title), h("div.value", {}, valueView(payload[member], `/${member}`, marks)));
  const committed = Object.values(marks).some((mark) => asObject(mark).commitment);
  return [
    notesOn(call).map((note) => h("p.note", {}, note)),
    !withheld &&
      h(
        "div.exchange",
        {},
        section("Input", "inputs"),
        section("Output", "outputs"),
        section("Error", "error"),
        section("Attributes", "attributes"),
      ),
    committed &&
      h(
        "p.aside",
        {},
        "Where something was left out, the receipt keeps a seal in its place. With the original, the signer can prove that it is what was left out.",
      ),
    factList("dl.facts", callFacts(call)),
  ];
}

/** @param {Call} call @returns {string[]} */
function notesOn(call) {
  const notes = [];
  if (call.last.withheld) {
    notes.push(
      "The content was withheld from this copy. The signature still covers it, so it can be checked if it is handed over later.",
    );
  }
  if (call.outcome === "started") {
    notes.push(
      "This records that the call began. Its result, if there is one, is in a later entry that is not on this page.",
    );
  } else if (call.kind === "start") {
    notes.push("The call began, but no result is recorded. It may or may not have taken effect.");
  } else if (call.outcome === "unknown" && isToolCall(call)) {
    notes.push("The recorder did not learn how this call ended. It may or may not have taken effect.");
  }
  if (asObject(call.last.payload.call).late === true) {
    notes.push("This result arrived after the call had been recorded as cancelled or unknown.");
  }
  return notes;
}

/** @param {Call} call @returns {[string, Child][]} */
function callFacts(call) {
  const { record, payload, withheld, contentHash } = call.last;
  const tool = asObject(record.tool);
  const details = asObject(payload.call);
  const caller = asObject(payload.caller);
  const effects = asList(asObject(payload.side_effects).declared).map(asText).join(", ");
  /** @param {Json | undefined} value */
  const text = (value) => asText(value) && recorded(asText(value));
  const unlessWithheld = withheld && "Withheld";
  return [
    ["Recorded", fullTime(new Date(asText(record.created_at)))],
    ["Start, as reported", text(asObject(payload.claims).started_at)],
    ["Tool version", text(tool.version)],
    ["Tool scope", text(tool.scope)],
    ["Declared side effects", unlessWithheld || text(effects)],
    ["Run by", text(details.executor)],
    [
      "Called inside",
      call.parent
        ? [text(call.parent.tool), `, entry ${call.parent.entries[0].position}`]
        : code(details.parent),
    ],
    ["Issuer", text(issuerOf(call.last))],
    ["Caller", unlessWithheld || (caller.type === "anonymous" ? "Anonymous" : code(caller.id))],
    ...call.entries.map(
      (entry) =>
        /** @type {[string, Child]} */ ([
          chainOf(entry).seq ? `Receipt, entry ${entry.position}` : "Receipt",
          code(entry.record.id),
        ]),
    ),
    ["Content hash, as recorded", code(record.output_hash)],
    ["Content hash, recomputed here", code(contentHash)],
  ];
}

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
  const chips = words.map((word) => h("span.mark", {}, recorded(asText(MARKS[word]) || word), size));
  if (value === null && chips.length) return chips;
  if (typeof value === "string") return [textView(value, 0), chips];
  if (!Array.isArray(value) && !isObject(value)) {
    return [h("span.literal", {}, value instanceof Literal ? textView(value.text, 0) : String(value)), chips];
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
  // The portions double, and never part a surrogate pair.
  let end = 2 * from + PORTION.characters;
  if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
  const view = h("span", {}, text ? recorded(text.slice(from, end)) : h("span.empty", {}, "empty text"));
  if (end < text.length) {
    view.append(more(counted(text.length - end, "more character"), () => view.append(textView(text, end))));
  }
  return view;
}

/** @param {string} what @param {() => void} draw */
function more(what, draw) {
  const control = h("button.more", { type: "button", click: () => (control.remove(), draw()) }, `${what}…`);
  return control;
}
