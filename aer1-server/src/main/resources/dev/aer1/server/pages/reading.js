// Turns a stream of bytes into checked entries, a few at a time, so that the page stays responsive.

/** @typedef {{bytes: Uint8Array, ended: boolean}} Line */
/** @typedef {(fraction: number) => void} Progress */

const BATCH = { lines: 250, bytes: 2 << 20, base64: 1 << 16 };

/** How base64 begins if it holds gzip. */
const GZIP = "H4sI";

/** @param {string} embedded  base64 @param {Progress} progress @returns {ReadableStream<Uint8Array>} */
function decoded(embedded, progress) {
  const text = embedded.replace(/\s+/g, "");
  let done = 0;
  const bytes = new ReadableStream({
    pull(stream) {
      progress(done / text.length);
      if (done >= text.length) return stream.close();
      stream.enqueue(bytesOf(atob(text.slice(done, (done += BATCH.base64)))));
    },
  });
  return text.startsWith(GZIP) ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
}

/** Lets the browser draw and take input. Its cryptography may never do so, and a timer is slow in a hidden tab. */
const nextTask = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(0);
  });

/** @param {Uint8Array[]} parts */
function joined(parts) {
  if (parts.length === 1) return parts[0];
  const all = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** @param {Uint8Array} bytes */
function isBlank(bytes) {
  const afterMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  return bytes.subarray(afterMark).every((byte) => byte === 32 || byte === 13 || byte === 9);
}

/**
 * Yields the lines that are not blank, in batches.
 * @param {ReadableStream<Uint8Array>} stream @param {(chunk: Uint8Array) => void} seen @returns {AsyncGenerator<Line[]>}
 */
async function* linesOf(stream, seen = () => {}) {
  const reader = stream.getReader();
  let [batch, unfinished, size] = [[], [], 0];
  for (let read; !(read = await reader.read()).done;) {
    let rest = read.value;
    seen(rest);
    for (let feed; (feed = rest.indexOf(10)) >= 0; rest = rest.subarray(feed + 1)) {
      const bytes = joined([...unfinished.splice(0), rest.subarray(0, feed)]);
      if (!isBlank(bytes)) batch.push({ bytes, ended: true });
      if ((size += bytes.length) >= BATCH.bytes || batch.length >= BATCH.lines) {
        size = 0;
        yield batch.splice(0);
        await nextTask();
      }
    }
    if (rest.length > 0) unfinished.push(rest);
  }
  const bytes = joined(unfinished);
  yield isBlank(bytes) ? batch : [...batch, { bytes, ended: false }];
}

/**
 * Checks the lines that follow an entry.
 * @param {Line[]} lines @param {Entry | undefined} before @param {Keys} keys
 * @param {number} resumesAt  the position after line 1, which a later page of a job begins with
 */
async function entriesOf(lines, before, keys, resumesAt = 2) {
  let position = before?.position ?? 0;
  const next = () => (position = position === 1 ? resumesAt : position + 1);
  const entries = await Promise.all(lines.map((line) => examine(line, next())));
  await checkSignatures(entries, keys);
  for (const entry of entries) {
    const { seq } = chainOf(entry);
    const counted = entry.position + (before ? before.number - before.position : 0);
    entry.number = typeof seq === "number" && seq >= 1 && entry.signatureHolds !== false ? seq : counted;
    before = entry;
  }
  return entries;
}

/**
 * Reads all the lines that a page is about.
 * @param {ReadableStream<Uint8Array>} stream @param {Setting} setting
 * @param {(entries: Entry[]) => void} begun  told of the first entries, if many more may follow
 */
async function readJournal(stream, { keys, part, single }, begun = () => {}) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {Uint8Array[]} */
  const chunks = [];
  let [size, batches] = [0, 0];
  /** @param {Uint8Array} chunk */
  function keep(chunk) {
    if ((size += chunk.length) > MOST_JOURNAL_BYTES) throw new Error("the journal is too large for a page");
    chunks.push(chunk);
  }
  for await (const lines of linesOf(stream, keep)) {
    if (++batches === 2) {
      begun([...entries]);
      await nextTask();
    }
    entries.push(...(await entriesOf(lines, entries.at(-1), keys, Math.max(2, part?.from ?? 2))));
  }
  const torn = entries.length > 1 && entries[entries.length - 1].torn && !chainOf(entries.at(-2)).close;
  if (torn) entries.pop();
  // One later line of a job, alone, is a receipt and no damaged job.
  single = entries.length === 1 && (single || Number(chainOf(entries[0]).seq) > 1);
  if (single) entries[0].position = entries[0].number = Number(chainOf(entries[0]).seq) || 1;
  return { entries, torn, single, journal: new Blob(chunks) };
}
