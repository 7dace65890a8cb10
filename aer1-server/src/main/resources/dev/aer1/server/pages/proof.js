// Checks a job's .tlog-proof: that its entry tells of these lines, and lies in a checkpoint that a key signed.

/**
 * @typedef {object} Proof
 * @property {string} text
 * @property {JsonObject} entry  what the ledger says of the job
 * @property {number} index
 * @property {number} size
 * @property {string} fault  why it does not hold by itself, or ""
 * @property {string} signer  the fingerprint of the page's key that signed the checkpoint, or ""
 * @property {number} cosignatures
 */

const PROOF = /^c2sp\.org\/tlog-proof@v1\nextra (\S+)\nindex (\d+)\n((?:\S+\n)*)\n((\S+)\n(\d+)\n(\S+)\n(?:.+\n)*)\n((?:— .+\n)+)$/;

/** @param {string} text @param {Json[]} jwks @returns {Promise<Proof | undefined>} */
async function readProof(text, jwks) {
  if (!text || !CAN_HASH) return undefined;
  const proof = { text, entry: NO_MEMBERS, index: 0, size: 0, fault: "", signer: "", cosignatures: 0 };
  try {
    const [, extra, index, path, note, origin, size, root, signatures] = PROOF.exec(text) ?? [];
    const leaf = bytesOf(atob(extra));
    Object.assign(proof, { entry: readRecord(leaf), index: Number(index), size: Number(size) });
    const hashes = path.split("\n").filter(Boolean).map(fromBase64Url);
    if ((await treeRoot(leaf, proof.index, proof.size, hashes)) !== hex(fromBase64Url(root))) {
      proof.fault = "The proof does not lead from the job's entry to the ledger's checkpoint.";
    }
    for (const [, name, value] of signatures.matchAll(/— (\S+) (\S+)/g)) {
      if (name !== origin) proof.cosignatures++;
      else await checkNoteSignature(proof, origin, note, fromBase64Url(value), jwks);
    }
  } catch {
    proof.fault = "The proof is damaged.";
  }
  return proof;
}

/** RFC 9162, section 2.1.3.2. @param {Uint8Array} leaf @param {number} index @param {number} size @param {Uint8Array[]} path */
async function treeRoot(leaf, index, size, path) {
  let hash = await digestOf(joined([Uint8Array.of(0), leaf]));
  let [node, last] = [BigInt(index), BigInt(size - 1)];
  for (const sibling of path) {
    if (last <= 0n) return "";
    const onTheLeft = node % 2n === 1n || node === last;
    hash = await digestOf(joined([Uint8Array.of(1), ...(onTheLeft ? [sibling, hash] : [hash, sibling])]));
    while (onTheLeft && node % 2n === 0n && node > 0n) [node, last] = [node / 2n, last / 2n];
    [node, last] = [node / 2n, last / 2n];
  }
  return index < size && last === 0n ? hex(hash) : "";
}

/** A note's signature begins with four bytes that name its key. @param {Proof} proof @param {string} origin @param {string} note @param {Uint8Array} value @param {Json[]} jwks */
async function checkNoteSignature(proof, origin, note, value, jwks) {
  for (const jwk of jwks) {
    const id = await sha256(joined([utf8(`${origin}\n\x01`), fromBase64Url(asText(asObject(jwk).x))]));
    if (!id.startsWith(hex(value.subarray(0, 4)))) continue;
    for (const [fingerprint, key] of await importKeys([jwk])) {
      if (!key) continue;
      if (await crypto.subtle.verify("Ed25519", key, value.subarray(4), utf8(note))) proof.signer = fingerprint;
      else proof.fault = "The signature on the ledger's checkpoint does not hold.";
    }
  }
}

/** @param {Subject} subject @returns {string} why the proof is not one of these lines, or "" */
function proofMismatch({ proof, entries }) {
  if (!proof || proof.fault) return proof?.fault ?? "";
  const { job, lines, seal, root } = proof.entry;
  const last = entries[Number(lines) - 1];
  if (job !== entries[0].seal) return "The proof is another job's.";
  if (!last) return `The ledger says that this job had ${plainly(lines)} entries, so its end was cut off.`;
  return last.seal === seal && (root === undefined || root === last.digest)
    ? ""
    : "These are not the entries that the ledger tells of: the job was rewritten.";
}

/** @param {Subject} subject @param {Judgement} judgement @returns {Child} */
function proofView(subject, { broken, trusted }) {
  const { proof } = subject;
  if (!proof || subject.reading) return false;
  if (broken) return broken.fault.rule === "proof" ? `Verification failed. ${broken.fault.message}` : "Not checked";
  const { lines, root, time } = proof.entry;
  const state = `${root ? "closed, with" : "open, with its first"} ${counted(Number(lines), "entry", "entries")}`;
  const signer = !proof.signer
    ? "but not who signed that: this page lacks the key"
    : trusted.includes(proof.signer)
      ? "which a key that you trust signed"
      : ["signed by ", code(proof.signer)];
  return [
    h("p", {}, `The signer's ledger lists this job as ${state}, on ${fullTime(new Date(Number(time)))}.`),
    h(
      "small",
      {},
      `Your browser checked that this is record ${digits(proof.index + 1)} of ${digits(proof.size)} in a checkpoint, `,
      signer,
      ". So anyone who holds that checkpoint or a later one would see if the job were deleted or rewritten. The time is the signer's word.",
      proof.cosignatures > 0 &&
        ` It carries ${counted(proof.cosignatures, "witness's signature", "witnesses' signatures")}, which aer1 verify --policy checks.`,
    ),
    h("a", { href: fileAddress(proof.text), download: "job.tlog-proof" }, "Download the proof"),
  ];
}
