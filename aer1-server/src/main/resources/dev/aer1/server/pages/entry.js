// Every rule that one line can break on its own, as the Java verifier's ReceiptCheck has them.

/**
 * @typedef {object} Entry  One line. What could not be worked out is undefined.
 * @property {number} position  its place in the job, counted rather than read from it
 * @property {number} number  the place that it was signed with, as far as that is known
 * @property {JsonObject} record  without its encoded payload
 * @property {JsonObject} payload  empty if it is withheld or unreadable
 * @property {boolean} withheld
 * @property {boolean} torn  whether it is a last line that was never finished
 * @property {Fault} [fault]
 * @property {string} [contentHash]
 * @property {string} [digest]
 * @property {string} [seal]
 * @property {string} [keyId]
 * @property {[Uint8Array, Uint8Array]} [signed]  its signature and what that covers, until they are checked
 * @property {boolean} [signatureHolds]  undefined if a later entry's signature covers it
 */
/** @typedef {Map<string, CryptoKey | null>} Keys  by fingerprint; null if the browser cannot use one */

const CAN_HASH = Boolean(globalThis.crypto?.subtle);
const UUID = /^(?![0-]+$)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const DIGEST = /^[0-9a-f]{64}$/;
const HASH = /^sha256:[0-9a-f]{64}$/;
const ISSUER = /^[A-Za-z0-9][A-Za-z0-9 ._-]*$/;
const BADGE = /^(OBSERVED VIA GATEWAY|LOGGED BY AGENT|EXECUTED BY [A-Z0-9][A-Z0-9 ._-]*)$/;
const FINGERPRINT = /^[\w-]{42}[AEIMQUYcgkosw048]$/;
const SIGNATURE = /^[\w-]{85}[AQgw]$/;
const TIME = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3])(:[0-5]\d){2}(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;

const ENCODER = new TextEncoder();

/** @param {string} text */
const utf8 = (text) => ENCODER.encode(text);

/** @param {string} binary */
function bytesOf(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {string} text */
const fromBase64Url = (text) => bytesOf(atob(text.replaceAll("-", "+").replaceAll("_", "/")));

/** @param {Uint8Array<ArrayBuffer>} bytes */
const digestOf = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => HEX[byte]).join("");

/** @param {Uint8Array<ArrayBuffer>} bytes */
const sha256 = async (bytes) => hex(await digestOf(bytes));

/** Works out each key's fingerprint, whatever the page calls it. @param {Json[]} jwks @returns {Promise<Keys>} */
async function importKeys(jwks) {
  const keys = new Map();
  for (const jwk of CAN_HASH ? jwks : []) {
    const x = asText(asObject(jwk).x);
    if (!FINGERPRINT.test(x)) continue;
    const thumbprint = await digestOf(utf8(`{"crv":"Ed25519","kty":"OKP","x":"${x}"}`));
    const base64 = btoa(String.fromCharCode(...thumbprint));
    keys.set(
      base64.replaceAll("+", "-").replaceAll("/", "_").replace("=", ""),
      await crypto.subtle.importKey("raw", fromBase64Url(x), "Ed25519", false, ["verify"]).catch(() => null),
    );
  }
  return keys;
}

/** @param {Line} line @param {number} position */
async function examine(line, position) {
  /** @type {Entry} */
  const entry = { position, number: position, record: NO_MEMBERS, payload: NO_MEMBERS, withheld: false, torn: false };
  try {
    entry.torn = !line.ended;
    entry.record = readRecord(line.bytes);
    entry.torn = false;
    entry.withheld = !("canonical_bytes" in entry.record);
    checkSyntax(entry.record);
    if (!entry.withheld) await checkPayload(entry);
    if (CAN_HASH) await checkHashes(entry);
    if (entry.withheld || "signature" in entry.record) await readSignature(entry);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    entry.fault = error;
    entry.torn &&= error.rule === "json_syntax";
  }
  if ("canonical_bytes" in entry.record) entry.record.canonical_bytes = undefined;
  return entry;
}

/** @param {JsonObject} record */
function checkSyntax(record) {
  const tool = asObject(record.tool);
  const chain = asObject(record.chain);
  const spelling = {
    id: UUID.test(asText(record.id)),
    receipt_schema_version: asText(record.receipt_schema_version),
    created_at: isTime(asText(record.created_at)),
    tool: asText(tool.name) && asText(tool.version) && asText(tool.scope),
    provenance_class: BADGE.test(asText(record.provenance_class)),
    output_hash: HASH.test(asText(record.output_hash)),
    chain: !("chain" in record) || isObject(record.chain),
    ...(isObject(record.chain) && {
      job_id: asText(chain.job_id),
      seq: chain.seq instanceof Literal || (typeof chain.seq === "number" && chain.seq >= 1),
      prev_digest: DIGEST.test(asText(chain.prev_digest)),
      prev_seal: DIGEST.test(asText(chain.prev_seal)),
      close: typeof chain.close === "boolean",
    }),
    verification_status: ["verified", "commitment_matches"].includes(asText(record.verification_status)),
  };
  for (const [member, holds] of Object.entries(spelling)) {
    demand(holds, member, `Its ${member} field is missing or malformed.`);
  }
}

/** @param {string} text */
function isTime(text) {
  const day = TIME.exec(text)?.[1];
  return day !== undefined && new Date(`${day}T00:00:00Z`).toJSON()?.startsWith(day);
}

/** @param {Entry} entry */
async function checkPayload(entry) {
  const bytes = decodePayload(entry.record.canonical_bytes);
  // It is read first, so that a payload that was changed is shown as it now reads.
  const unreadable = faultOf(() => (entry.payload = readRecord(bytes)));
  if (CAN_HASH) {
    entry.contentHash = `sha256:${await sha256(bytes)}`;
    const holds = entry.contentHash === entry.record.output_hash;
    demand(holds, "output_hash", "Its content is not what was recorded: the hash does not match.");
  }
  if (unreadable?.rule === "limit") throw unreadable;
  demand(!unreadable, "binding", "Its content cannot be read in exactly one way.");
  checkBinding(entry.record, entry.payload);
}

/** @param {Json | undefined} text */
function decodePayload(text) {
  try {
    const binary = atob(asText(text));
    if (btoa(binary) === text) return bytesOf(binary);
  } catch {
    // Reported below, like any other spelling than the canonical one.
  }
  throw new Fault("canonical_bytes", "Its content is not valid base64.");
}

/** @param {JsonObject} record @param {JsonObject} payload */
function checkBinding(record, payload) {
  const claims = asObject(payload.issuer_claims);
  /** @param {JsonObject} outer @param {JsonObject} inner @param {string[]} names */
  function bind(outer, inner, ...names) {
    for (const name of names) {
      demand(isSame(outer[name], inner[name]), "binding", `It contradicts itself about its ${name}.`);
    }
  }
  bind(record, payload, "receipt_schema_version", "tool");
  bind(record, claims, "provenance_class", "id", "created_at");
  if ("entry" in record) bind(asObject(record.entry), asObject(payload.entry), "kind", "call_id");
  demand(
    claims.profile === "aer1-java/1",
    "profile",
    "Its content is not in the format of a signed receipt.",
  );
  const issuer = asText(claims.issuer);
  const named = [issuer.toUpperCase(), ""].includes(executorOf(record));
  demand(ISSUER.test(issuer) && named, "issuer", "Its badge and its content do not name the same issuer.");
}

/** The name in an executed badge, else the empty text. @param {JsonObject} record */
const executorOf = (record) => /^EXECUTED BY (.*)/.exec(asText(record.provenance_class))?.[1] ?? "";

/** @param {Entry} entry */
async function checkHashes(entry) {
  const { created_at, id, output_hash, provenance_class, receipt_schema_version, chain } = entry.record;
  const { name, scope, version } = asObject(entry.record.tool);
  const tool = objectOf({ name, scope, version });
  const metadata = sectionSevenForm({
    created_at,
    id,
    output_hash,
    provenance_class,
    receipt_schema_version,
    tool,
  });
  const holds = entry.record.metadata_hash === `sha256:${await sha256(utf8(metadata))}`;
  demand(
    holds,
    "metadata_hash",
    "Its id, time, tool or badge is not what was recorded: the hash does not match.",
  );
  if (isObject(chain)) {
    const { close, job_id, prev_digest, seq } = chain;
    const bare = asText(output_hash).slice("sha256:".length);
    const link = { close, id, job_id, output_hash: bare, prev_digest, provenance_class, seq, tool: name };
    entry.digest = await sha256(utf8(sectionSevenForm(link)));
  }
}

/** @param {Entry} entry */
async function readSignature(entry) {
  const { canonical_bytes: _, ...covered } = entry.record;
  const { value, ...header } = asObject(entry.record.signature);
  const wellFormed =
    header.alg === "Ed25519" && FINGERPRINT.test(asText(header.key_id)) && SIGNATURE.test(asText(value));
  demand(wellFormed, "signature", "Its signature is missing or malformed.");
  const input = utf8(
    `aer1-signature-v1\n${signedForm(objectOf({ ...covered, signature: objectOf(header) }))}`,
  );
  const signature = fromBase64Url(asText(value));
  entry.keyId = asText(header.key_id);
  if (!CAN_HASH) return;

  entry.seal = await sha256(joined([input, signature]));
  entry.signed = [signature, input];
}

/** Verifies only the signatures that no later one covers, as the Java verifier does. @param {Entry[]} entries @param {Keys} keys */
async function checkSignatures(entries, keys) {
  /** @type {Entry | undefined} */
  let vouched;
  for (const entry of [...entries].reverse()) {
    const key = keys.get(entry.keyId ?? "");
    const sealed = isSealedBy(entry, vouched);
    if (!sealed && key && entry.signed) {
      entry.signatureHolds = await crypto.subtle.verify("Ed25519", key, ...entry.signed);
    }
    entry.signed = undefined;
    vouched = sealed || entry.signatureHolds ? entry : undefined;
  }
}

/** A signature covers its own line and, through the seals, its key's lines before it. @param {Entry} entry @param {Entry | undefined} next */
const isSealedBy = (entry, next) =>
  Boolean(next) && next.keyId === entry.keyId && chainOf(next).prev_seal === entry.seal;
