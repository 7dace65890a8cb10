// Reads entries as calls, in which a start and its result are one.

/**
 * @typedef {object} Call
 * @property {Entry[]} entries  its start, its result, or both
 * @property {Entry} last
 * @property {string} kind  of the last entry: start, result or journal
 * @property {string} tool
 * @property {"executed" | "observed" | "logged" | ""} lane
 * @property {string} outcome
 * @property {number} micros  NaN if it is not known
 * @property {boolean} claimed  whether the duration is only the word of the call's reporter
 * @property {Call} [parent]
 * @property {number} depth
 */

const OUTCOMES = ["succeeded", "failed", "cancelled", "refused", "unknown"];

/** How many of the starts that share an id are compared with a result. */
const CANDIDATES = 16;

/** Gives each result to its start. */
function pairing() {
  /** @type {Map<string, Entry[][]>} */
  const awaitingResult = new Map();
  return {
    /** @param {Entry} entry @returns {Entry[]} its call's entries, to which a result may yet be added */
    add(entry) {
      const { kind, call_id } = markerOf(entry);
      const { name, version, scope } = asObject(entry.record.tool);
      // A report must never complete a call that was executed, so the badge is part of the key.
      const key = JSON.stringify([call_id, name, version, scope, entry.record.provenance_class]);
      const starts = awaitingResult.get(key) ?? [];
      const entries = kind === "result" && starts.length > 0 ? takeStart(starts, entry) : [];
      entries.push(entry);
      if (kind === "start") starts.push(entries);
      starts.length > 0 ? awaitingResult.set(key, starts) : awaitingResult.delete(key);
      return entries;
    },
    unfinished: () => [...awaitingResult.values()].flat(),
  };
}

/** @param {Subject} subject @returns {Call[]} */
function readCalls(subject) {
  const continues = subject.single || subject.reading || subject.part?.next;
  const unfinished = continues ? "started" : isFollowing(subject) ? "pending" : "unknown";
  const byId = new Map();
  return [...new Set(subject.entries.map(pairing().add))].map((entries) => {
    const call = callOf(entries, byId, unfinished);
    const id = asText(markerOf(call.last).call_id);
    if (id && !byId.has(id)) byId.set(id, call);
    return call;
  });
}

/** Reporters reuse ids. Of several starts, the latest with the same inputs wins, else the latest. @param {Entry[][]} starts @param {Entry} result */
function takeStart(starts, result) {
  const candidates = starts.length > 1 ? starts.slice(-CANDIDATES).reverse() : [];
  const fromEnd = candidates.findIndex(([start]) => isSame(start.payload.inputs, result.payload.inputs));
  return starts.splice(-1 - Math.max(0, fromEnd), 1)[0];
}

/** @param {Entry} entry */
const markerOf = (entry) =>
  asObject((entry.withheld ? entry.record : entry.payload).entry ?? entry.record.entry);

/** @param {Entry[]} entries @param {Map<string, Call>} earlier @param {string} unfinished  the outcome of a lone start @returns {Call} */
function callOf(entries, earlier, unfinished) {
  const last = entries[entries.length - 1];
  const kind = asText(markerOf(last).kind) || "result";
  const details = asObject(last.payload.call);
  const badge = asText(last.record.provenance_class);
  const micros = details.duration_us ?? asObject(last.payload.claims).duration_us;
  const parent = earlier.get(asText(details.parent));
  const stated = OUTCOMES.find((outcome) => outcome === details.outcome);
  return {
    entries,
    last,
    kind,
    tool: asText(asObject(last.record.tool).name),
    lane: executorOf(last.record)
      ? "executed"
      : badge === "OBSERVED VIA GATEWAY"
        ? "observed"
        : badge === "LOGGED BY AGENT"
          ? "logged"
          : "",
    outcome: kind === "start" ? unfinished : last.withheld ? "withheld" : (stated ?? "unknown"),
    micros: typeof micros === "number" && micros >= 0 ? micros : NaN,
    claimed: details.duration_us === undefined,
    parent,
    depth: parent ? parent.depth + 1 : 0,
  };
}

/** @param {Call} call */
const isToolCall = (call) => call.kind !== "journal";

/** @param {Call} call */
function startOf(call) {
  const startedAt = asText(asObject(call.last.payload.call).started_at);
  return new Date(isTime(startedAt) ? startedAt : asText(call.entries[0].record.created_at));
}

/** Tells whether the recorder itself wrote this entry: a tool may have any name. @param {Call} call @param {string} name */
const isOwnEntry = (call, name) => call.kind === "journal" && call.tool === `journal.${name}`;

/** @param {Call} call */
function isInputLeftOut(call) {
  const { inputs, capture } = call.last.payload;
  return inputs === null && "/inputs" in asObject(capture);
}
