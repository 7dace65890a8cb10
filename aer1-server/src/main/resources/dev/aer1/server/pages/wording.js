// A judgement in words.

/** Whose word a page's notes are. @param {Subject} subject */
const sourceOf = (subject) => (subject.address ? "the server" : "the report's maker");

/** Whether its closer could not know of entries that were cut off before. @param {Subject} subject */
const isClosedBlindly = (subject) =>
  isClosed(subject) && asObject(subject.entries.at(-1)?.payload.outputs).held_from_start === false;

/** @param {number} first @param {number} last */
const areMissing = (first, last) =>
  first === last ? `Entry ${first} is missing` : `Entries ${first} to ${last} are missing`;

/** @param {Subject} subject @param {Judgement} judgement @returns {[keyof typeof ICONS, string, string]} */
function headlineOf(subject, judgement) {
  const { single, part, entries } = subject;
  const { verdict, broken, confirmed } = judgement;
  const it = single ? "this receipt" : part ? "these entries" : "this record";
  const signer = confirmed
    ? `The key that you trust signed ${it}.`
    : "Anyone can make a record that holds together, so confirm who signed this one.";
  if (verdict === "checking") {
    return ["dash", "Checking the record…", "You can read its first entries meanwhile. None is vouched for yet."];
  }
  if (broken && verdict === "unchecked") {
    return ["question", `Not checked from entry ${broken.entry.position} on`, broken.fault.message];
  }
  if (broken) return ["cross", ...breakInWords(subject, broken)];
  if (verdict === "unchecked") {
    const why = entries.length
      ? "This browser offers the page no cryptography. Browsers do so only for files, https addresses and localhost."
      : "This page holds no readable record.";
    return ["question", "Not checked", `${why} Download the record and give it to aer1 verify.`];
  }
  if (part?.brokenAt) {
    return [
      "cross",
      `Broken at entry ${part.brokenAt}, says the server`,
      "The entries on this page hold, but the server reports a fault elsewhere in the job.",
    ];
  }
  if (verdict === "verified") {
    const whole = single ? "" : ` The job is closed${isClosedBlindly(subject) ? "" : ", and no entry is missing"}.`;
    return ["check", "Verified", `The key that you trust signed ${it}, and nothing has changed since.${whole}`];
  }
  if (lacksItsEnd(subject)) {
    const last = `entry ${entries.at(-1)?.number}`;
    const held = verdict === "intact" ? ` The entries up to there are as they were signed. ${signer}` : "";
    return isFollowing(subject)
      ? ["alert", "This job has no end yet", `It is still running, has stopped, or was cut off after ${last}.${held}`]
      : [
          "alert",
          "The end of this job is missing",
          `Nothing follows ${last}: the rest was cut off, or the job had not finished when this copy was made.${held}`,
        ];
  }
  if (verdict === "partial") {
    return ["dash", "Partly checked", `Your browser found no fault in what it could check. ${confirmed ? signer : ""}`];
  }
  return [
    "link",
    confirmed ? "Intact, signer confirmed" : "Intact, signer not confirmed",
    `Nothing has changed since it was signed. ${signer}`,
  ];
}

/** @param {Subject} subject @param {Break} broken @returns {[string, string]} */
function breakInWords(subject, { entry, fault, missing }) {
  const which = subject.single ? "This receipt" : `Entry ${entry.position}`;
  switch (fault.rule) {
    case "anchor":
      return ["Does not match its anchor", fault.message];
    case "proof":
      return ["Does not match its ledger proof", fault.message];
    case "unknown_key":
      return ["Not the signer you expect", `${which} was not signed by a key whose fingerprint you gave.`];
    case "revoked_key":
      return [
        `The signer's key is revoked, says ${sourceOf(subject)}`,
        `${which} names a key that is no longer to be trusted, so someone else may have signed it. Your browser cannot check a revocation. Ask the signer before you rely on any of this.`,
      ];
  }
  if (subject.single) return ["Broken", `${fault.message} Do not rely on this receipt.`];
  if (missing) {
    return [
      areMissing(entry.position, entry.number - 1),
      `This copy goes on with entry ${entry.number}. Something was taken out, so it does not tell the whole job.`,
    ];
  }
  return [`Broken at entry ${entry.position}`, `${fault.message} Do not rely on it, or on anything after it.`];
}

/** All that goes unshown while nothing is broken. @param {Subject} subject */
function gapsOf(subject) {
  const { entries, calls, part, keys, single } = subject;
  if (!CAN_HASH || entries.length === 0) return [];
  /** @param {(entry: Entry) => unknown} test @param {string} consequence */
  function where(test, consequence) {
    const count = entries.filter(test).length;
    return (
      count > 0 &&
      (single ? capitalized(consequence) : `For ${counted(count, "entry", "entries")}, ${consequence}`)
    );
  }
  return [
    part && coverageOf(entries, part),
    single &&
      chainOf(entries[0]).seq &&
      `This is entry ${entries[0].position} of a job. The rest of the job is not checked.`,
    isClosedBlindly(subject) &&
      "A writer took this job over before closing it. Entries cut off its end before then would show only in the ledger, an anchor or an earlier copy.",
    subject.torn && "Its last line stops halfway.",
    where(
      (entry) => erasureOf(subject, entry),
      `the content was erased, says ${sourceOf(subject)}. It cannot be read or checked.`,
    ),
    where(
      (entry) => entry.withheld && !erasureOf(subject, entry),
      "the content is withheld from this copy, so it cannot be read or checked.",
    ),
    where((entry) => !entry.keyId, "there is no signature, so anyone could have written it."),
    where(
      (entry) => entry.keyId && !keys.has(entry.keyId),
      "the signature is not checked, because this page lacks the signer's public key.",
    ),
    where(
      (entry) => keys.get(entry.keyId ?? "") === null,
      "the signature is not checked, because this browser does not support Ed25519. A newer one does.",
    ),
    where((entry) => "input_hash" in entry.record, "a separate hash of the input is not checked here."),
    calls.some((call) => isOwnEntry(call, "gap")) &&
      "The record itself says that some calls ran unrecorded during an outage.",
  ].filter((gap) => typeof gap === "string");
}

/** @param {Entry[]} entries @param {Part} part */
function coverageOf(entries, part) {
  const last = entries[entries.length - 1].position;
  const ranges = [
    part.from > 1 && "entry 1",
    last >= part.from && `entries ${digits(part.from)} to ${digits(last)}`,
  ];
  const advice = part.fits ? "" : " To check them all, use the command at the foot of this page.";
  return (
    `Your browser checked only ${ranges.filter(Boolean).join(" and ")}, and not how they join the rest. ` +
    `The server says that the job has ${digits(part.entries)}.${advice}`
  );
}

/** @param {Subject} subject @param {Judgement} judgement @returns {{name: string, text: string, holds: boolean}[]} */
function checksOf(subject, { held, broken }) {
  const { entries } = subject;
  const links = entries.filter((entry, index) => entries[index - 1]?.position === entry.position - 1).length;
  const absent = entries.filter((entry) => entry.withheld).length;
  /** @param {string} name @param {string} one @param {string} many @param {number} passed @param {number} of */
  function check(name, one, many, passed, of) {
    const holds = passed === of && !broken;
    const tally = broken ? `${digits(passed)} checked before the fault` : `${digits(passed)} of ${digits(of)} ${many}`;
    return of > 0 && { name, holds, text: of > 1 ? tally : holds ? one : "Not shown" };
  }
  const present = absent < entries.length ? `${digits(held.contents)} match, ${digits(absent)} not` : "Not";
  return [
    absent > 0 && !broken
      ? { name: "Content", holds: false, text: `${present} in this copy` }
      : check("Content", "Hash matches", "hashes match", held.contents, entries.length),
    check("Times, tools, badges", "Hash matches", "hashes match", held.details, entries.length),
    check("Order", "Link holds", "links hold", held.links, links),
    check("Signatures", "Signature holds", "hold", held.signatures, entries.length),
    lacksItsEnd(subject) && { name: "End", holds: false, text: "No closing entry" },
  ].filter(Boolean);
}

/** @param {string} pasted @param {Judgement} judgement */
function answerTo(pasted, { verdict, confirmed, broken, trusted }) {
  if (!pasted.trim()) return "Get the fingerprint from the signer, by a way that you trust. Never copy it from this page.";
  if (trusted.length === 0) return "That is not a whole fingerprint. One has 43 letters, digits, dashes and underscores.";
  if (verdict === "checking") return "It is compared once all the entries are read.";
  if (confirmed) return "The fingerprint matches the key that signed.";
  if (broken?.fault.rule === "unknown_key") return "That is another key. If several keys signed, paste all their fingerprints.";
  return "The signer cannot be confirmed unless every signature is shown to hold.";
}
