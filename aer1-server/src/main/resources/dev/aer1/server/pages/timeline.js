// The calls in order, with their filters.

/** Rows are drawn a portion at a time, so that a long job opens quickly. */
const ROWS = 200;

const COLUMNS = ["Entry", "Time, UTC", "Tool", "How it is known", "Outcome", "Duration"];

/** @type {Record<string, keyof typeof ICONS>} */
const OUTCOME_ICONS = {
  succeeded: "check",
  failed: "cross",
  refused: "cross",
  unknown: "question",
  started: "chevron",
};

const LANES = {
  executed: [
    "Executed by the signer",
    "The signer ran the tool itself and vouches for what went in and came out, not that the result was right.",
  ],
  observed: [
    "Observed via gateway",
    "The signer saw the request and the answer pass by, but not what the other side really did.",
  ],
  logged: [
    "Logged by agent",
    "The signer was only told of this: it vouches for when it was told, not that it happened.",
  ],
};

/** @param {Call} call */
const badge = (call) =>
  call.lane &&
  h("span.badge", { "data-lane": call.lane }, recorded(asText(call.last.record.provenance_class)));

/** @param {Call} call */
const outcomeView = (call) =>
  h(
    "span.outcome",
    { "data-outcome": call.outcome },
    icon(OUTCOME_ICONS[call.outcome] ?? "dash"),
    capitalized(call.outcome),
  );

/** @param {string[]} lanes */
const legendView = (lanes) =>
  h(
    "dl.legend",
    {},
    Object.entries(LANES)
      .filter(([lane]) => lanes.includes(lane))
      .map(([lane, [name, meaning]]) =>
        h("div", {}, h("dt", {}, h("span.badge", { "data-lane": lane }, name)), h("dd", {}, meaning)),
      ),
  );

/** @param {Subject} subject @param {Call[]} calls */
function timelineView(subject, calls) {
  const longest = calls.reduce((most, call) => (call.micros > most ? call.micros : most), 1);
  const filter = { text: "", outcome: "", lane: "" };
  const list = h("ol.card.calls", {});
  const footer = h("div.pager", {});
  const status = h("span", { role: "status" });
  /** @type {Map<Call, HTMLElement>} */
  const rows = new Map();
  /** @type {Map<Call, string>} */
  const searchable = new Map();
  let [start, end, brokenAt] = [0, ROWS, Infinity];

  /** @param {Call} call */
  function matches(call) {
    if (filter.outcome && (!isToolCall(call) || call.outcome !== filter.outcome)) return false;
    if (filter.lane && (!isToolCall(call) || call.lane !== filter.lane)) return false;
    if (filter.text && !searchable.has(call)) searchable.set(call, searchText(call));
    return !filter.text || searchable.get(call)?.includes(filter.text.trim().toLowerCase());
  }

  function draw() {
    const found = calls.filter(matches);
    const shown = found.slice(start, end);
    fill(
      list,
      h(
        "li.columns",
        { "aria-hidden": "true" },
        COLUMNS.map((name) => h("span", {}, name)),
      ),
      start > 0 &&
        h(
          "li.extend",
          {},
          button("Show earlier", () => showRows(Math.max(0, start - ROWS), end)),
        ),
      shown.map((call, index) => [dividerBefore(call, shown[index - 1], calls[0], subject), rowOf(call)]),
      shown.length === 0 && h("li.extend", {}, "No call matches."),
      end < found.length &&
        h(
          "li.extend",
          {},
          button("Show more", () => showRows(start, end + ROWS, found[end])),
        ),
    );
    const total = calls.filter(isToolCall).length;
    const count = shown.filter(isToolCall).length;
    fill(
      status,
      count < total &&
        `Showing ${digits(count)} of ${counted(total, "call")}${subject.part ? " on this page" : ""}`,
    );
  }

  /** @param {number} from @param {number} to @param {Call} [focused] */
  function showRows(from, to, focused) {
    [start, end] = [from, to];
    draw();
    if (focused) rows.get(focused)?.querySelector("summary")?.focus();
  }

  /** @param {Call} call */
  function rowOf(call) {
    const row = rows.get(call) ?? rowView(call, longest);
    rows.set(call, row);
    const isBroken = call.entries.some((entry) => entry.position === brokenAt);
    row.dataset.state = isBroken ? "broken" : call.last.position > brokenAt ? "unvouched" : "";
    return row;
  }

  /** @param {keyof typeof filter} name @returns {(event: any) => void} */
  const setting = (name) => (event) => {
    filter[name] = event.target.value;
    showRows(0, ROWS);
  };
  /** @param {"outcome" | "lane"} name @param {string} label @param {string} all */
  const choice = (name, label, all) =>
    h(
      "select",
      { name, "aria-label": label, input: setting(name) },
      h("option", { value: "" }, all),
      [...new Set(calls.filter(isToolCall).map((call) => call[name]))]
        .filter(Boolean)
        .map((value) => h("option", { value }, capitalized(value))),
    );
  const filters = h(
    "form.filters",
    { role: "search", submit: (event) => event.preventDefault() },
    h("input", {
      type: "search",
      placeholder: "Search tools and content",
      "aria-label": "Search tools and content",
      input: setting("text"),
    }),
    choice("outcome", "Outcome", "All outcomes"),
    choice("lane", "Badge", "All badges"),
  );
  fill(footer, status, subject.part && pageLinks(subject.part));
  addEventListener("beforeprint", () => showRows(0, calls.length));

  return {
    element: h("section", {}, h("div.heading", {}, h("h2", {}, "What happened"), filters), list, footer, keepHint(calls)),

    /** @param {Judgement} judgement */
    judged({ broken }) {
      brokenAt = broken?.entry.position ?? Infinity;
      draw();
    },

    /** @param {Entry} entry */
    reveal(entry) {
      /** @type {HTMLFormElement} */ (filters).reset();
      Object.assign(filter, { text: "", outcome: "", lane: "" });
      const index = calls.findIndex((call) => call.entries.includes(entry));
      const from = index < ROWS ? 0 : index - ROWS / 10;
      showRows(from, from + ROWS, calls[index]);
      rows.get(calls[index])?.querySelector("details")?.setAttribute("open", "");
      rows.get(calls[index])?.scrollIntoView();
    },
  };
}

/** Says how to keep more, where reported or observed calls have no content. @param {Call[]} calls */
const keepHint = (calls) =>
  calls.some((call) => call.lane !== "executed" && isInputLeftOut(call)) &&
  h(
    "p.aside",
    {},
    "Some calls were recorded without their content. To keep it for future calls, with secrets removed, add ",
    h("code", {}, "--keep all"),
    " to the aer1 command that records them, or use Tool.keep in Java.",
  );

/** @param {Call} call */
function isInputLeftOut(call) {
  const { inputs, capture } = call.last.payload;
  return inputs === null && "/inputs" in asObject(capture);
}

/** @param {Json | undefined} scalar */
const plainly = (scalar) => (scalar instanceof Literal ? scalar.text : String(scalar ?? ""));

/** @param {Call} call */
function searchText(call) {
  const { inputs, outputs, error, attributes } = call.last.payload;
  const ids = call.entries.map((entry) => entry.record.id);
  return [call.tool, inputs, outputs, error, attributes, ...ids]
    .map((value) => sorted(value, plainly))
    .join("\n")
    .toLowerCase();
}

/** @param {Part} part */
const pageLinks = (part) =>
  h(
    "nav",
    { "aria-label": "Pages" },
    `Entries ${digits(part.from)} to ${digits(part.to)} of ${digits(part.entries)}`,
    part.previous && h("a.button", { href: `?from=${part.previous}`, rel: "prev" }, "Earlier"),
    part.next && h("a.button", { href: `?from=${part.next}`, rel: "next" }, "Later"),
  );

/** Marks each new day, and the entries that a later page leaves out. @param {Call} call @param {Call | undefined} before @param {Call} opening @param {Subject} subject */
function dividerBefore(call, before, opening, { part }) {
  const skips = part && part.from > 2 && before?.last.position === 1;
  const [dayBefore, day] = [before ?? opening, call].map((one) => calendarDay(startOf(one)));
  return [
    skips && h("li.divider", {}, `Entries 2 to ${digits(part.from - 1)} are on earlier pages`),
    day && day !== dayBefore && h("li.divider", {}, day),
  ];
}

/** @param {Call} call @param {number} longest */
function rowView(call, longest) {
  const inside = h("div.inside", {});
  const name = h(
    "span.name",
    { "data-depth": String(Math.min(call.depth, 3)) },
    isToolCall(call)
      ? [h("b", {}, call.tool ? recorded(call.tool) : "Unreadable entry"), h("small", {}, preview(call))]
      : eventText(call),
  );
  const summary = h(
    "summary",
    {},
    h("span.position", { title: "Entry" }, call.entries.map((entry) => entry.position).join(", ")),
    h("time", {}, clockTime(startOf(call))),
    name,
    isToolCall(call) && [h("span.lane", {}, badge(call)), outcomeView(call), barView(call, longest)],
    icon("chevron"),
  );
  const toggle = () => inside.hasChildNodes() || fill(inside, callDetails(call));
  return h(isToolCall(call) ? "li.call" : "li.call.event", {}, h("details", { toggle }, summary, inside));
}

/** One line that tells this call from others of the same tool. @param {Call} call */
function preview(call) {
  const { inputs } = call.last.payload;
  /** @type {[string, Json | undefined][]} */
  const members = isObject(inputs) ? Object.entries(inputs) : [["", inputs]];
  const text = members
    .filter(([, value]) => value instanceof Literal || ["string", "number", "boolean"].includes(typeof value))
    .slice(0, 4)
    .map(([name, value]) => `${name && `${name}: `}${plainly(value)}`.replace(/^(.{120}).+/su, "$1…"))
    .join(" · ");
  const absent = call.last.withheld ? "content withheld" : isInputLeftOut(call) ? "input not kept" : "";
  const late = asObject(call.last.payload.call).late === true;
  return [
    late && "late result · ",
    call.parent && ["inside ", recorded(call.parent.tool), (text || absent) && " · "],
    recorded(text || absent),
  ];
}

/** @param {Call} call */
function eventText(call) {
  const { reason, calls, held_from_start, entries, found } = asObject(call.last.payload.outputs);
  const why = objectOf({ idle: " after lying idle", shutdown: " because its recorder shut down" });
  if (isOwnEntry(call, "open")) return "Job opened";
  const unfollowed = ". Its closer had not followed it from the start, so entries cut off before then would not show";
  if (isOwnEntry(call, "close"))
    return `Job closed${asText(why[asText(reason)])}${held_from_start === false ? unfollowed : ""}`;
  if (isOwnEntry(call, "loss"))
    return h(
      "strong",
      {},
      typeof entries === "number" && typeof found === "number"
        ? `Entries were lost or changed: a writer had written ${digits(entries)}, and then found ${digits(found)}`
        : "Entries were lost or changed",
    );
  if (isOwnEntry(call, "recover")) return "An unfinished line was set aside after a crash";
  if (isOwnEntry(call, "gap"))
    return h(
      "strong",
      {},
      `${typeof calls === "number" ? counted(calls, "call") : "Calls"} ran unrecorded during an outage`,
    );
  return recorded(call.tool);
}

/** @param {Call} call @param {number} longest */
function barView(call, longest) {
  if (Number.isNaN(call.micros)) return h("span.took", {});
  const bar = h(call.claimed ? "i.claimed" : "i", { "data-outcome": call.outcome });
  bar.style.width = `${(100 * call.micros) / longest}%`;
  return h(
    "span.took",
    {},
    h("span.track", {}, bar),
    h("span", {}, duration(call.micros), call.claimed && h("small", {}, "reported")),
  );
}
