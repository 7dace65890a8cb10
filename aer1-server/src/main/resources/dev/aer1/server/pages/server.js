// All that a served page asks of its own server: the whole job, a search of it, and its new entries.

const POLL = { first: 2000, longest: 20_000 };

/** A search of a job that is too long to load keeps this many calls, and counts the rest. */
const MOST_FOUND = 1000;

/** @param {Subject} subject @param {Progress} progress @param {AbortSignal} [signal] */
async function download({ address }, progress, signal) {
  const { pathname, search } = new URL(address, location.href);
  const response = await fetch(pathname + search, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const size = Number(response.headers.get("Content-Length")) || Infinity;
  let done = 0;
  /** @param {Uint8Array} chunk @param {TransformStreamDefaultController} stream */
  function transform(chunk, stream) {
    progress((done += chunk.length) / size);
    stream.enqueue(chunk);
  }
  return response.body.pipeThrough(new TransformStream({ transform }));
}

/** Reads and checks all of a paged job. @param {Subject} subject @param {Progress} progress */
async function wholeJob(subject, progress) {
  const read = await readJournal(await download(subject, progress), { ...subject, part: undefined });
  if (read.entries[0]?.seal !== subject.entries[0].seal) throw new Error("the download is another job");
  return { ...read, part: undefined };
}

/** Searches a job as it passes by. @param {Subject} subject @param {Filter} filter @param {Progress} progress @param {AbortSignal} signal */
async function searchJob(subject, filter, progress, signal) {
  const search = finder(subject, filter, MOST_FOUND);
  const pairs = pairing();
  /** @param {Entry[]} entries */
  const consider = (entries) => search.add(callOf(entries, new Map(), "unknown"));
  /** @type {Entry | undefined} */
  let last;
  for await (const lines of linesOf(await download(subject, progress, signal))) {
    for (last of await entriesOf(lines, last, subject.keys)) {
      const entries = pairs.add(last);
      if (markerOf(last).kind !== "start") consider(entries);
    }
  }
  pairs.unfinished().forEach(consider);
  const result = search.result();
  result.calls.sort((one, other) => one.entries[0].position - other.entries[0].position);
  return result;
}

/** @param {Subject} subject */
const canFollow = (subject) =>
  Boolean(subject.address) &&
  location.protocol !== "file:" &&
  !subject.single &&
  !subject.part?.next &&
  !isClosed(subject);

/** Asks for new entries until the job closes, less often while none come. @param {Subject} subject @param {() => void} changed */
async function follow(subject, changed) {
  for (let pause = POLL.first; isFollowing(subject);) {
    await new Promise((resume) => setTimeout(resume, pause));
    if (document.hidden || subject.wholeJob === "loading") continue;
    const [count, before] = [subject.entries.length, subject.following];
    subject.following = await catchUp(subject).catch(() => "interrupted");
    const grew = subject.entries.length > count;
    pause = grew ? POLL.first : Math.min(1.5 * pause, POLL.longest);
    if (grew || subject.following !== before) changed();
  }
}

/** Reads the page that begins at the last entry that is known. @param {Subject} subject @returns {Promise<Subject["following"]>} */
async function catchUp(subject) {
  const { entries, part } = subject;
  const last = entries[entries.length - 1];
  const response = await fetch(pageAddress(last.number));
  if (!response.ok) return response.status === 429 || response.status >= 500 ? "interrupted" : "refused";
  const html = await response.text();
  /** @param {string} id */
  const embeddedIn = (id) => new RegExp(`id="${id}">([^<]*)<`).exec(html)?.[1] ?? "";
  const page = await settingOf(embeddedIn("aer1-page"));
  const lines = [];
  for await (const batch of linesOf(decoded(embeddedIn("aer1-journal"), () => {}))) lines.push(...batch);
  const later = lines.slice(last.number > 1 ? 2 : 1);
  const keys = new Map([...subject.keys, ...page.keys]);
  const added = await entriesOf(later, last, keys);
  if (subject.entries !== entries) return subject.following;

  Object.assign(subject, {
    keys,
    anchors: page.anchors,
    revoked: page.revoked,
    entries: [...entries, ...added],
    journal: new Blob([subject.journal, ...later.flatMap(({ bytes }) => [bytes, "\n"])]),
    part: part && page.part && { ...page.part, from: part.from, previous: part.previous, next: 0 },
  });
  if (added.length > 0 && page.part?.next) return catchUp(subject);
  return isClosed(subject) ? "" : "live";
}
