// One call as a row of the timeline.

/**
 * @typedef {object} Look  All but the call itself that decides how its row is drawn.
 * @property {Word[]} words  the reader's search
 * @property {Entry[]} failing  those of its entries that fail a check
 * @property {Break} [broken]
 * @property {boolean} afterBreak
 */

/** @type {Record<string, [keyof typeof ICONS, string]>} */
const OUTCOME_LOOKS = {
  succeeded: ["check", "Succeeded"],
  failed: ["cross", "Failed"],
  cancelled: ["dash", "Cancelled"],
  refused: ["cross", "Refused"],
  unknown: ["question", "Unknown"],
  pending: ["clock", "No result yet"],
  started: ["chevron", "Started"],
  withheld: ["dash", "Withheld"],
  erased: ["dash", "Erased"],
};

const LANES = WORDS.lanes.map(({ lane }) => lane);

/** @param {Call} call */
const badge = (call) =>
  call.lane && h("span.badge", { "data-lane": call.lane }, spelt(asText(call.last.record.provenance_class)));

/** @param {Subject} subject @param {Call} call */
function outcomeView(subject, call) {
  const outcome = call.outcome === "withheld" && erasureOf(subject, call.last) ? "erased" : call.outcome;
  const [symbol, label] = OUTCOME_LOOKS[outcome];
  return h("span.outcome", { "data-outcome": outcome }, icon(symbol), label);
}

/** @param {string[]} lanes */
const legendView = (lanes) =>
  h(
    "dl.legend",
    {},
    WORDS.lanes
      .filter(({ lane }) => lanes.includes(lane))
      .map(({ lane, name, meaning }) =>
        h("div", {}, h("dt", {}, h("span.badge", { "data-lane": lane }, name)), h("dd", {}, meaning)),
      ),
  );

/** @param {Subject} subject @param {Call} call @param {Look} look @param {boolean} open */
function rowView(subject, call, look, open) {
  const [failing] = look.failing;
  const erasure = erasureOf(subject, call.last);
  const name = h(
    "span.name",
    { "data-depth": String(Math.min(call.depth, 3)) },
    isToolCall(call)
      ? [h("b", {}, call.tool ? oneLine(call.tool) : "Unreadable entry"), erasure ? "" : linesUnder(call, look.words)]
      : eventText(call),
    erasure && h("small", {}, erasureView(subject, erasure)),
    failing && h("small.state", {}, call.entries.length > 1 ? `Entry ${failing.number} fails the check` : "The check fails here"),
    !failing && look.afterBreak && h("small.state", {}, "After the break"),
  );
  const summary = h(
    "summary",
    {},
    h("span.position", { title: "Entry" }, call.entries.map((entry) => entry.number).join(", ")),
    h("time", {}, clockTime(startOf(call))),
    highlight(name, look.words),
    isToolCall(call) && [h("span.lane", {}, badge(call)), outcomeView(subject, call), barView(call)],
    icon("chevron"),
  );
  // A click inside may have drawn a further portion of a value.
  const inside = h("div.inside", { click: () => highlight(inside, look.words) });
  const toggle = () => inside.hasChildNodes() || highlight(fill(inside, callDetails(subject, call, look)), look.words);
  if (open) toggle();
  return h(
    isToolCall(call) ? "li.call" : "li.call.event",
    { "data-state": failing ? "broken" : look.afterBreak ? "unvouched" : "" },
    h("details", { open, toggle }, summary, inside),
  );
}

/** Says what was done, why it failed, and where the words are that neither shows. @param {Call} call @param {Word[]} words */
function linesUnder(call, words) {
  const { payload, withheld } = call.last;
  const done = summaryOf(payload.inputs);
  const wrong = call.outcome !== "succeeded" && call.kind !== "start" && !withheld;
  const failure = wrong && ("error" in payload || call.outcome === "failed") ? failureOf(payload) : "";
  // The end of a long line may be out of sight.
  const shown = folded([call.tool, done.slice(0, 60), failure.slice(0, 60)].join(TEXT_END));
  const elsewhere = words.filter((word) => !hasWord(shown, word));
  const approval = approvalOf(call, call.last);
  const about = [
    approval && `${approval.decision}, says the signer`,
    asObject(payload.call).late === true && "late result",
    call.parent && ["inside ", oneLine(call.parent.tool)],
    done ? oneLine(done) : withheld ? "content withheld" : isInputLeftOut(call) && "input not kept",
  ].filter(Boolean);
  return [
    h("small.done", {}, about.map((part, index) => [index > 0 && " · ", part])),
    failure && h("small.why", { "data-outcome": call.outcome }, oneLine(failure)),
    excerptsOf(call, elsewhere, 2).map(excerptView),
  ];
}

/** @param {{place: string, text: string}} excerpt */
const excerptView = ({ place, text }) => h("small.excerpt", {}, h("i", {}, spelt(place), " › "), oneLine(text));

/** @param {Subject} subject @param {JsonObject} erasure */
const erasureView = (subject, { time, reason }) => [
  `Content erased on ${fullTime(new Date(asText(time))) || "an unknown day"}, says ${sourceOf(subject)}. `,
  asText(reason) ? ["Reason given: ", oneLine(asText(reason))] : "The reason is not known here.",
];

/** @param {Call} call */
function eventText(call) {
  const { reason, calls, held_from_start, entries, found } = asObject(call.last.payload.outputs);
  const why = objectOf({ idle: " after lying idle", shutdown: " because its recorder shut down" });
  if (isOwnEntry(call, "open")) return "Job opened";
  const unfollowed = ". Its last writer took it over, so entries cut off its end before then would not show here";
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
  return oneLine(call.tool);
}

/** The list says how long the longest call is, which may change while a job runs. @param {Call} call */
function barView(call) {
  if (Number.isNaN(call.micros)) return h("span.took", {});
  const bar = h(call.claimed ? "i.claimed" : "i", { "data-outcome": call.outcome });
  bar.style.width = `calc(100% * ${call.micros} / var(--longest))`;
  return h(
    "span.took",
    {},
    h("span.track", {}, bar),
    h("span", {}, duration(call.micros), call.claimed && h("small", {}, "reported")),
  );
}
