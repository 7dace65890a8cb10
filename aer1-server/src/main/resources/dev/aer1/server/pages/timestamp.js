// Reads what an RFC 3161 token states. It checks no signature.

/** @typedef {{tag: number, bytes: Uint8Array}} Der */

/** In hex, the X.520 types of a name's parts: the common name, and the organization. */
const NAME_PARTS = ["550403", "55040a"];

/** @param {Der} outer @returns {Der[]} */
function derItems({ bytes }) {
  const items = [];
  for (let at = 0; at < bytes.length;) {
    const [tag, first] = [bytes[at++], bytes[at++]];
    const long = bytes.subarray(at, (at += first < 0x80 ? 0 : first - 0x80));
    const length = first < 0x80 ? first : long.reduce((sum, byte) => sum * 256 + byte, 0);
    items.push({ tag, bytes: bytes.subarray(at, (at += length)) });
  }
  return items;
}

/** @param {Der} outer @param {number[]} path */
const derAt = (outer, ...path) => path.reduce((item, index) => derItems(item).at(index), outer);

/** @param {string} base64 @returns {{digest: string, time: Date, authority: string} | undefined} */
function readTimestamp(base64) {
  try {
    const signed = derAt({ tag: 0, bytes: bytesOf(atob(base64)) }, 0, 1, 0);
    const info = derAt(signed, 2, 1, 0, 0);
    const stated = new TextDecoder().decode(derAt(info, 4).bytes);
    const time = new Date(stated.replace(/^(....)(..)(..)(..)(..)(..).*/, "$1-$2-$3T$4:$5:$6Z"));
    return { digest: hex(derAt(info, 2, 1).bytes), time, authority: signerName(signed) };
  } catch {
    return undefined;
  }
}

/** The subject of the enclosed certificate that the token names, if there is one. @param {Der} signed */
function signerName(signed) {
  const [signer, enclosed] = [derAt(signed, -1, 0, 1), derAt(signed, 3)];
  if (signer.tag !== 0x30 || enclosed.tag !== 0xa0) return "";
  const serial = hex(derAt(signer, 1).bytes);
  const certificate = derItems(enclosed).find((one) => hex(derAt(one, 0, 1).bytes) === serial);
  const parts = certificate ? derItems(derAt(certificate, 0, 5)).map((set) => derItems(derAt(set, 0))) : [];
  return NAME_PARTS.flatMap((wanted) => parts.filter(([type]) => hex(type.bytes) === wanted))
    .map(([, { tag, bytes }]) => new TextDecoder(tag === 0x1e ? "utf-16be" : "utf-8").decode(bytes))
    .join(", ");
}
