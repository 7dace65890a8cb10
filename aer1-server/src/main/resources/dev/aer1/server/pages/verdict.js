// All that concerns more than one line, as the Java verifier's ReceiptsCheck has it.

/**
 * @typedef {object} Part  The server's word on where a page's entries lie in a longer job.
 * @property {number} from
 * @property {number} to
 * @property {number} entries
 * @property {number} previous  where the page before begins, or 0
 * @property {number} next
 * @property {number} last
 * @property {number} brokenAt
 * @property {string} rootHash
 * @property {boolean} fits  whether a browser can hold the whole job
 */
/**
 * @typedef {object} Setting  What a page says of the lines that it embeds.
 * @property {string} address  where the server offers them all
 * @property {boolean} single  whether it is one receipt, with no claim about its job
 * @property {Keys} keys
 * @property {JsonObject[]} anchors
 * @property {string[]} revoked  fingerprints
 * @property {JsonObject[]} erasures
 * @property {Proof} [proof]
 * @property {Part} [part]
 * @property {{allJobs: string, report: string, csv: string}} [menu]
 */
/**
 * @typedef {object} State  What the page has read, and what it is doing.
 * @property {Entry[]} entries  A torn last line is none.
 * @property {Call[]} calls
 * @property {boolean} torn
 * @property {Blob} journal  the bytes that were checked
 * @property {string} pasted  what the reader gave as fingerprints
 * @property {boolean} reading  whether the entries are only the first of many
 * @property {HTMLElement} meter  shows how far the reading has come
 * @property {"" | "loading" | "failed"} wholeJob
 * @property {"" | "live" | "interrupted" | "refused"} following
 */
/** @typedef {Setting & State} Subject */
/** @typedef {{entry: Entry, fault: Fault, missing?: boolean}} Break  If entries are `missing`, the one after them is sound. */
/**
 * @typedef {object} Judgement
 * @property {"checking" | "verified" | "intact" | "partial" | "failed" | "unchecked"} verdict
 * @property {Break} [broken]  the first place that fails
 * @property {string[]} trusted  the reader's fingerprints
 * @property {boolean} confirmed  whether a key that the reader trusts is shown to have signed it all
 * @property {{contents: number, details: number, links: number, signatures: number}} held  counts of checks passed
 */

const GENESIS = "0".repeat(64);
const FORGED = "Its signature does not match: it was changed after it was signed.";

/** @param {Entry | undefined} entry */
const chainOf = (entry) => asObject(entry?.record.chain);

/** @param {Subject} subject */
const isClosed = (subject) => chainOf(subject.entries.at(-1)).close === true;

/** @param {Subject} subject */
const lacksItsEnd = (subject) =>
  !subject.reading && !subject.single && !subject.part?.next && !subject.entries.some((entry) => chainOf(entry).close);

/** Whether the page still expects entries. @param {Subject} subject */
const isFollowing = ({ following }) => following === "live" || following === "interrupted";

/** An anchor, a proof or a revocation cannot tell which entry is wrong. @param {Break} broken */
const isPlaced = ({ fault }) => !["anchor", "proof", "revoked_key"].includes(fault.rule);

/** Says why an entry itself fails, also after the first break. @param {Entry} entry @param {Break | undefined} broken */
function failureAt(entry, broken) {
  if (entry === broken?.entry && isPlaced(broken) && !broken.missing) return broken.fault.message;
  return entry.fault?.message ?? (broken && entry.signatureHolds === false ? FORGED : "");
}

/** @param {Subject} subject @returns {[number, number][]} each run of numbers that no entry has */
function missingEntries({ entries, part, reading }) {
  if (reading || entries.every((entry) => entry.number === entry.position)) return [];
  const numbers = entries.map((entry) => entry.number).sort((a, b) => a - b);
  return numbers
    .map((number, index) => [Math.max((numbers[index - 1] ?? 0) + 1, (index && part?.from) || 1), number - 1])
    .filter(([first, last]) => first <= last);
}

/** Only an entry that does lack its content can have been erased. @param {Subject} subject @param {Entry} entry */
const erasureOf = ({ erasures }, { withheld, number }) =>
  withheld ? erasures.find(({ first, last }) => Number(first) <= number && number <= Number(last)) : undefined;

/** @param {Entry} entry */
const issuerOf = (entry) => asText(asObject(entry.payload.issuer_claims).issuer);

/** @param {Subject} subject @returns {Judgement} */
function judge(subject) {
  const { entries, single } = subject;
  const trusted = subject.pasted.split(/[^\w-]+/).filter((word) => FINGERPRINT.test(word));
  const held = { contents: 0, details: 0, links: 0, signatures: 0 };
  /** @param {Judgement["verdict"]} verdict @param {Break} [broken] */
  const unconfirmed = (verdict, broken) => ({ verdict, broken, trusted, confirmed: false, held });
  if (subject.reading) return unconfirmed("checking");
  if (!CAN_HASH || entries.length === 0) return unconfirmed("unchecked");

  const vouched = vouchedFor(entries);
  for (const [index, entry] of entries.entries()) {
    const before = entries[index - 1];
    const follows = entry.position === (before?.position ?? 0) + 1;
    const fault = faultOf(() => {
      demand(!chainOf(before).close, "after_close", "It was added after the job was closed.");
      if (entry.fault) throw entry.fault;
      checkSigner(entry, trusted);
      if (!single) checkPlace(entry, entries[0]);
      if (follows && isObject(entry.record.chain)) checkLink(entry, before);
      demand(entry.signatureHolds !== false || vouched.has(entry), "signature", FORGED);
    });
    // A line past a limit shows nothing either way.
    if (fault?.rule === "limit") return unconfirmed("unchecked", { entry, fault });
    if (fault) {
      const missing =
        fault.rule === "seq" &&
        missingEntries(subject).some(([first, last]) => first === entry.position && last === entry.number - 1);
      return unconfirmed("failed", { entry, fault, missing });
    }
    held.contents += entry.withheld ? 0 : 1;
    held.details++;
    held.links += follows && before ? 1 : 0;
    held.signatures += vouched.has(entry) ? 1 : 0;
  }

  const disowned = entries.find((entry) => subject.revoked.includes(entry.keyId ?? ""));
  const fault = disowned ? new Fault("revoked_key", "Its key is revoked.") : faultOf(() => checkEvidence(subject));
  if (fault) return unconfirmed("failed", { entry: disowned ?? entries[0], fault });

  const signed = held.signatures === entries.length;
  const confirmed = signed && trusted.length > 0;
  const whole = single || (isClosed(subject) && !subject.part);
  const shown = entries.every((entry) => !entry.withheld && !("input_hash" in entry.record));
  const best = confirmed && whole && shown ? "verified" : "intact";
  const verdict = subject.part?.brokenAt ? "failed" : !signed || subject.part ? "partial" : best;
  return { verdict, trusted, confirmed, held };
}

/** @param {Subject} subject */
function checkEvidence(subject) {
  checkAnchors(subject);
  const mismatch = proofMismatch(subject);
  demand(!mismatch, "proof", mismatch);
}

/** @param {Entry[]} entries */
function vouchedFor(entries) {
  const vouched = new Set();
  for (let index = entries.length - 1; index >= 0; index--) {
    const [entry, next] = [entries[index], entries[index + 1]];
    if (entry.signatureHolds || (vouched.has(next) && isSealedBy(entry, next))) vouched.add(entry);
  }
  return vouched;
}

/** @param {Entry} entry @param {string[]} trusted */
function checkSigner(entry, trusted) {
  if (trusted.length === 0) return;
  demand(entry.keyId, "signature", "It has no signature.");
  demand(
    trusted.includes(entry.keyId),
    "unknown_key",
    "It was not signed by the key whose fingerprint you gave.",
  );
}

/** @param {Entry} entry @param {Entry} first */
function checkPlace(entry, first) {
  const { job_id, seq, close } = chainOf(entry);
  demand(isObject(entry.record.chain), "chain", "It belongs to no job.");
  demand(job_id === chainOf(first).job_id, "job_id", "It belongs to another job.");
  if (seq !== entry.position) {
    const how = entry.signatureHolds === false ? "its number was changed" : "it is repeated or out of order";
    throw new Fault("seq", `The entry in this place is numbered ${plainly(seq)}: ${how}.`);
  }
  if (close) {
    const exact = !first.withheld && !entry.withheld;
    const [opener, closer] = [first, entry].map((end) =>
      exact ? issuerOf(end) : issuerOf(end).toUpperCase() || executorOf(end.record),
    );
    demand(
      !opener || !closer || opener === closer,
      "closing_issuer",
      "It closes a job that another issuer opened.",
    );
  }
}

/** @param {Entry} entry @param {Entry | undefined} before */
function checkLink(entry, before) {
  const { prev_digest, prev_seal } = chainOf(entry);
  demand(
    prev_digest === (before ? before.digest : GENESIS),
    "prev_digest",
    "It does not link to the entry before it.",
  );
  const bothUnsigned = before && !before.keyId && !entry.keyId;
  const sealed = bothUnsigned || prev_seal === (before ? before.seal : GENESIS);
  demand(sealed, "prev_seal", "It does not match the signature of the entry before it.");
}
