// Compares embedded anchors with the lines. A page can ask no relay and trusts no authority, so an
// anchor that matches is "not checked", never "verified".

/** @param {Subject} subject @param {JsonObject} anchor @returns {Entry | undefined} the last that it covers */
function anchoredEntry({ entries, single, part }, anchor) {
  if ("receipt_id" in anchor) return entries.find(({ record }) => record.id === anchor.receipt_id);
  const count = Number(anchor.entry_count);
  if (part) return entries.find(({ position }) => position === count);
  return single ? undefined : entries[count - 1];
}

/** @param {Subject} subject @param {JsonObject} anchor @returns {string} why it does not match, or "" */
function anchorMismatch(subject, anchor) {
  const entry = anchoredEntry(subject, anchor);
  const stamped = readTimestamp(asText(anchor.token))?.digest;
  if (stamped && !asText(anchor.final_entry_digest ?? anchor.output_hash).endsWith(stamped)) {
    return "The timestamp was given for something other than this record.";
  }
  if ("receipt_id" in anchor) {
    if (!entry) return subject.part ? "" : "The anchored receipt is not in this record.";
    return entry.record.output_hash === anchor.output_hash ? "" : "The receipt is not the one that was anchored.";
  }
  if (!entry) {
    if (subject.part && Number(anchor.entry_count) <= subject.part.entries) return "";
    return "The anchor covers more entries than this record has: it was cut short, or the anchor is another job's.";
  }
  return entry.digest === anchor.final_entry_digest
    ? ""
    : "These are not the entries that were anchored: the job was rewritten, or the anchor is another job's.";
}

/** @param {Subject} subject */
function checkAnchors(subject) {
  for (const anchor of subject.anchors) {
    const mismatch = anchorMismatch(subject, anchor);
    demand(!mismatch, "anchor", mismatch);
  }
}

/** @param {Subject} subject @returns {Child} */
function anchorsView(subject) {
  const { anchors, address } = subject;
  if (anchors.length === 0) return WORDS.noAnchor;
  const href =
    address && !subject.menu
      ? new URL("anchors", new URL(address, location.href)).href
      : fileAddress(anchors.map((anchor) => `${sorted(anchor, jsonText)}\n`).join(""));
  return [
    anchors.map((anchor) => anchorView(subject, anchor)),
    h("a", { href, download: "anchors.jsonl" }, "Download all anchors"),
  ];
}

/** @param {Subject} subject @param {JsonObject} anchor */
function anchorView(subject, anchor) {
  const nostr = anchor.method === "nostr";
  const covers = "receipt_id" in anchor ? "one receipt" : `entries 1 to ${digits(Number(anchor.entry_count) || 0)}`;
  const mismatch = CAN_HASH ? anchorMismatch(subject, anchor) : "";
  const compared = !anchoredEntry(subject, anchor)
    ? "Its entry is on another page. "
    : CAN_HASH && "It names the same digest. ";
  const proves = nostr
    ? "A page cannot check its proof. Found on a relay, it shows that the digest is public; its time is its author's word."
    : "A page cannot check who made it. From an authority that you trust, it shows that the entries existed by that time.";
  return h(
    "div.anchor",
    {},
    `${mismatch ? "Verification failed" : "Not checked"}: ${nostr ? "Nostr event" : "timestamp"} for ${covers}`,
    h("p", {}, nostr ? eventClaim(anchor) : timestampClaim(anchor)),
    h("small", {}, mismatch || [compared, proves]),
  );
}

/** @param {JsonObject} anchor */
function timestampClaim(anchor) {
  const token = readTimestamp(asText(anchor.token));
  if (!token) return "This page cannot read its token.";
  const address = asText(anchor.authority);
  return [
    ["It states ", h("b", {}, fullTime(token.time))],
    token.authority && [", by ", h("b", {}, oneLine(cut(token.authority)))],
    address && [", asked at ", oneLine(cut(address))],
  ];
}

/** @param {JsonObject} anchor */
function eventClaim({ event, relays }) {
  const time = fullTime(new Date(1000 * Number(asObject(event).created_at)));
  const sentTo = asList(relays).map((relay) => asText(asObject(relay).url));
  return [time && ["It states ", h("b", {}, time)], sentTo.length > 0 && [", sent to ", oneLine(cut(sentTo.join(", ")))]];
}
