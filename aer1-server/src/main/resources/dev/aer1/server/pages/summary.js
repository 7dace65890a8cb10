// Says in one line what a call did and why it failed, as CallSummary.java does.

const COMMAND = new RegExp(PATTERNS.command);
const SUBJECT = new RegExp(PATTERNS.subject);
const SUMMARY = { values: 40, short: 40, longest: 160 };

/** @param {Json | undefined} scalar */
const plainly = (scalar) => (scalar instanceof Literal ? scalar.text : String(scalar));

/** Quotes an argument as a shell needs it. @param {string} word */
const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {string} text */
function cut(text) {
  const start = [...text.slice(0, 2 * SUMMARY.longest)].slice(0, SUMMARY.longest).join("");
  return start.length < text.length ? `${start}…` : text;
}

/** Lists the values: a command line first, then what was acted on, and long texts last. @param {Json | undefined} inputs */
function summaryOf(inputs) {
  /** @type {{text: string, rank: number}[]} */
  const values = [];
  /** @param {string} name @param {string} text */
  function add(name, text) {
    const lower = name.toLowerCase();
    const rank = COMMAND.test(lower) ? 0 : SUBJECT.test(lower) ? 1 : text.length <= SUMMARY.short ? 2 : 3;
    values.push({ rank, text: (name && rank ? `${name}: ` : "") + cut(text) });
  }
  /** @param {string} name @param {Json | undefined} value */
  function collect(name, value) {
    if (values.length >= SUMMARY.values || value === null || value === undefined) return;
    if (isObject(value)) return Object.keys(value).sort().forEach((member) => collect(member, value[member]));
    if (!Array.isArray(value)) return add(name, plainly(value));
    const items = value.slice(0, SUMMARY.values);
    if (items.some((item) => isObject(item) || Array.isArray(item))) {
      items.forEach((item) => collect(name, item));
    } else if (items.length > 0) {
      const words = items.map(plainly);
      const all = COMMAND.test(name) ? words.map(shellWord).join(" ") : words.join(", ");
      add(name, items.length < value.length ? `${all} …` : all);
    }
  }
  collect("", inputs);
  return values
    .sort((one, other) => one.rank - other.rank)
    .map(({ text }) => text)
    .join(" · ");
}

/** A command whose two streams went to one place, such as a terminal, complained last. @param {JsonObject} streams */
function complaintOf(streams) {
  if (!("stderr_in_stdout" in streams)) return asText(streams.stderr).trim();
  const both = asText(streams.stdout).trim();
  return both.slice(both.lastIndexOf("\n") + 1).trim();
}

/** Gives the error and its root cause, or else what the outputs say. @param {JsonObject} payload */
function failureOf({ error, outputs }) {
  /** @param {Json | undefined} thrown */
  const message = (thrown) =>
    asText(asObject(thrown).message) || asText(asObject(thrown).type) || summaryOf(thrown);
  const parts = [
    message(error),
    message(asList(asObject(error).causes).at(-1)),
    complaintOf(asObject(outputs)),
  ];
  return [...new Set(parts)].filter(Boolean).map(cut).join(": ") || summaryOf(outputs);
}
