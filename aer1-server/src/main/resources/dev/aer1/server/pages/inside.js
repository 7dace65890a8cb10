// The inside of a call: what went in and came out, and all else that its receipts say.

const MOST_EXCERPTS = 12;

/** @param {Subject} subject @param {Call} call @param {Look} look */
function callDetails(subject, call, { words, failing, broken }) {
  const { payload } = call.last;
  const excerpts = excerptsOf(call, words, MOST_EXCERPTS);
  const committed = Object.values(asObject(payload.capture)).some((mark) => asObject(mark).commitment);
  return [
    notesOn(subject, call).map((note) => h("p.note", {}, note)),
    excerpts.length > 0 && h("section", {}, h("h3", {}, "Found in"), excerpts.map(excerptView)),
    failing.length > 0 ? entriesView(call, failing, broken) : exchangeView(call.last),
    committed &&
      h(
        "p.aside",
        {},
        "Where something was left out, the receipt keeps a seal in its place. With the original, the signer can prove that it is what was left out.",
      ),
    factList("dl.facts", callFacts(call, failing[0] ?? call.last)),
    !subject.single && linkView(call),
  ];
}

/** Shows a start and its result apart, the one that fails first. @param {Call} call @param {Entry[]} failing @param {Break} [broken] */
const entriesView = (call, failing, broken) =>
  [...new Set([...failing, ...call.entries])].map((entry) => {
    const role = call.entries.length === 1 ? "" : entry === call.last ? ", the result," : ", the start,";
    const name = `Entry ${entry.number}${role}`;
    return [
      failing.includes(entry)
        ? h("p.note.fault", {}, h("b", {}, `${name} fails the check. `), failureAt(entry, broken), " As it now reads:")
        : h("p.note.sound", {}, `${name} shows no fault of its own. It reads:`),
      exchangeView(entry),
    ];
  });

/** @param {Entry} entry */
function exchangeView(entry) {
  const { payload } = entry;
  const marks = asObject(payload.capture);
  const isResult = (markerOf(entry).kind ?? "result") === "result";
  const sections = Object.entries(CONTENT)
    .filter(([member]) => member in payload && (payload[member] !== null || `/${member}` in marks || isResult))
    .map(([member, title]) =>
      h("section", {}, h("h3", {}, title), h("div.value", {}, valueView(payload[member], `/${member}`, marks))),
    );
  return sections.length > 0 && h("div.exchange", {}, sections);
}

/** @param {Call} call */
function linkView(call) {
  const href = callAddress(call.entries[0].number);
  const done = h("span", { role: "status" });
  const copy = () =>
    navigator.clipboard.writeText(href).then(
      () => setText(done, "Copied"),
      () => setText(done, "This browser does not let the page copy"),
    );
  return h(
    "p.link",
    {},
    h("a", { href }, icon("link"), "Link to this call"),
    navigator.clipboard && h("button.more", { type: "button", click: copy }, "Copy"),
    done,
  );
}

/** @param {Subject} subject @param {Call} call @returns {Child[]} */
function notesOn(subject, call) {
  const notes = [];
  const erasure = erasureOf(subject, call.last);
  if (erasure) {
    notes.push([
      subject.single && [erasureView(subject, erasure), h("br", {})],
      "This page cannot tell an erasure from content that was withheld. An audit of the store can: it checks each erasure against the signed ledger.",
    ]);
  } else if (call.last.withheld) {
    notes.push(
      "The content was withheld from this copy. The signature still covers it, so it can be checked if it is handed over later.",
    );
  }
  if (call.outcome === "started") {
    notes.push(
      "This records that the call began. Its result, if there is one, is in a later entry that is not on this page.",
    );
  } else if (call.outcome === "pending") {
    notes.push("The call began, and has no result yet. It is still running, or its recorder has stopped.");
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

/** Only the recorder can write this attribute, and it never does on a report. @param {Call} call @param {Entry} entry */
function approvalOf(call, entry) {
  const { decision, approver, name, policy, at } = asObject(asObject(entry.payload.attributes)["aer1.approval"]);
  const known = call.lane !== "logged" && (decision === "approved" || decision === "denied");
  return known ? { decision, approver, name: asText(name), policy: asText(policy), at: asText(at) } : undefined;
}

/** @param {ReturnType<typeof approvalOf>} approval */
const approvalView = (approval) =>
  approval && [
    approval.decision === "approved" ? "Approved by " : "Denied by ",
    approval.name ? recorded(approval.name) : ["the person with the pseudonym ", code(approval.approver)],
    ` on ${fullTime(new Date(approval.at)) || "an unknown day"}, under the policy `,
    recorded(approval.policy),
    h("small", {}, "This is the signer's word. Whoever decided has signed nothing."),
  ];

/** @param {Call} call @param {Entry} shown @returns {[string, Child][]} */
function callFacts(call, shown) {
  const { record, payload, withheld, contentHash } = shown;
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
        ? [text(call.parent.tool), `, entry ${call.parent.entries[0].number}`]
        : code(details.parent),
    ],
    ["Issuer", text(issuerOf(shown))],
    ["Caller", unlessWithheld || (caller.type === "anonymous" ? "Anonymous" : code(caller.id))],
    ["Approval", approvalView(approvalOf(call, shown))],
    ...call.entries.map(
      (entry) =>
        /** @type {[string, Child]} */ ([
          chainOf(entry).seq ? `Receipt, entry ${entry.number}` : "Receipt",
          code(entry.record.id),
        ]),
    ),
    ["Content hash, as recorded", code(record.output_hash)],
    ["Content hash, recomputed here", code(contentHash)],
  ];
}
