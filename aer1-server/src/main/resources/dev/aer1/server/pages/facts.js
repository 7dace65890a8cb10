// The details at the foot of a page: what identifies the record, who signed it, and how to check it elsewhere.

/** @param {Subject} subject @param {Judgement} judgement @returns {[string, Child][]} */
function jobFacts(subject, { verdict, broken }) {
  const { entries, part } = subject;
  const payload = entries[0]?.payload ?? objectOf({});
  const continued = asObject(payload.continues);
  const { labels } = openingOf(subject);
  const own = !part && !broken && verdict !== "checking" && entries.at(-1)?.digest;
  const source = own
    ? `Recomputed here. It changes if any entry does${isClosed(subject) ? "" : ", and with each new one"}.`
    : part?.rootHash
      ? "The server's word"
      : "Not established";
  return [
    [
      "Continues",
      asText(continued.job_id) && [
        code(continued.job_id),
        h("small", {}, "whose root hash is ", code(continued.root_hash)),
      ],
    ],
    [
      "Labels",
      Object.keys(asObject(labels)).length > 0 && valueView(labels, "/inputs/labels", asObject(payload.capture)),
    ],
    ["Root hash", [code(own || part?.rootHash), h("small", {}, source)]],
  ];
}

/** The goal and the labels. @param {Subject} subject */
const openingOf = ({ calls: [first] }) =>
  asObject(first && isOwnEntry(first, "open") ? first.last.payload.inputs : undefined);

/** @param {Subject} subject */
function signersView(subject) {
  /** @type {Map<string, Set<string>>} */
  const signers = new Map();
  for (const entry of subject.entries) {
    if (entry.keyId) signers.set(entry.keyId, (signers.get(entry.keyId) ?? new Set()).add(issuerOf(entry)));
  }
  if (signers.size === 0) return "None";
  return [...signers].map(([keyId, issuers]) => {
    const names = [...issuers].filter(Boolean).join(" and ");
    return [
      code(keyId),
      names && h("small", {}, "Calls itself ", recorded(names), ". A signer chooses its own name."),
      subject.revoked.includes(keyId) && h("small.revoked", {}, `Revoked, says ${sourceOf(subject)}.`),
    ];
  });
}

/** It names only a fingerprint that the reader gave. @param {Subject} subject @param {Judgement} judgement */
function commandView(subject, { trusted }) {
  if (subject.menu) return "Download the report. It gives the command that checks it.";
  const link = subject.address && location.protocol !== "file:";
  const file = ifAllowed(() => decodeURIComponent(location.pathname.replace(/.*\//, ""))) || "report.html";
  const words = [
    ...trusted.flatMap((fingerprint) => ["--trust-fingerprint", fingerprint]),
    ...(subject.single ? ["--receipt"] : []),
    link ? location.origin + location.pathname : subject.part ? subject.address : file.replace(/^[-@]/, "./$&"),
  ];
  const stamped = subject.anchors.some((anchor) => anchor.method !== "nostr");
  const relayed = subject.anchors.some((anchor) => anchor.method === "nostr");
  const advice = [
    link || subject.part ? "It runs none of this page's script." : "Run it in this file's folder. It runs none of the file's script.",
    trusted.length === 0 && "Paste the signer's fingerprint above, and the command confirms the signer too.",
    stamped && "To confirm the timestamp's authority, add --tsa-cert and the file of its root certificate.",
    relayed && "To look for the Nostr event, add --relay and a relay's address.",
  ];
  return [
    h("code.command", {}, `aer1 verify ${words.map(shellWord).join(" ")}`),
    h("small", {}, advice.filter(Boolean).join(" ")),
  ];
}

/** @param {Subject} subject @param {Judgement} judgement */
const factsView = (subject, judgement) =>
  factList("dl.card.facts", [
    ["Job", code(chainOf(subject.entries[0]).job_id)],
    ...(subject.single ? [] : jobFacts(subject, judgement)),
    ["Signer's fingerprint", signersView(subject)],
    ["Anchor", !subject.reading && anchorsView(subject)],
    ["Ledger", proofView(subject, judgement)],
    ["Check it without this page", commandView(subject, judgement)],
  ]);
