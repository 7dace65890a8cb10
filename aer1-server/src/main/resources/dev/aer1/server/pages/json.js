// Strict JSON in, canonical JSON out. The script files share one scope, in the order of Assets.

/** @typedef {null | boolean | number | string | Literal | Json[] | JsonObject} Json */
/** @typedef {{[name: string]: Json | undefined}} JsonObject */

const LIMITS = { bytes: 8 << 20, values: 200_000, depth: 500 };

/** A broken rule. `rule` is the code that `aer1 verify` gives the same fault. */
class Fault extends Error {
  /** @param {string} rule @param {string} reason */
  constructor(rule, reason) {
    super(reason);
    this.rule = rule;
  }
}

/** @type {(holds: unknown, rule: string, reason: string) => asserts holds} */
const demand = (holds, rule, reason) => {
  if (!holds) throw new Fault(rule, reason);
};

/** @param {() => void} check */
function faultOf(check) {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** A number that is no small integer. It keeps its digits, which a double could change. */
class Literal {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** @param {unknown} value @returns {value is JsonObject} */
const isObject = (value) =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === null;

const NO_MEMBERS = Object.freeze(Object.setPrototypeOf({}, null));

/** @param {unknown} value @returns {JsonObject} */
const asObject = (value) => (isObject(value) ? value : NO_MEMBERS);

/** @param {unknown} value @returns {string} */
const asText = (value) => (typeof value === "string" ? value : "");

/** @param {unknown} value @returns {Json[]} */
const asList = (value) => (Array.isArray(value) ? value : []);

/** Browsers keep this smaller than what Object.create(null) gives. @param {JsonObject} members @returns {JsonObject} */
const objectOf = (members) => Object.assign(Object.setPrototypeOf({}, null), members);

const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true });

/** @param {Uint8Array} bytes @returns {JsonObject} */
function readRecord(bytes) {
  demand(bytes.length <= LIMITS.bytes, "limit", "It is larger than a record may be.");
  let text;
  try {
    text = STRICT_UTF8.decode(bytes);
    JSON.parse(text);
  } catch {
    throw new Fault("json_syntax", "It is not readable JSON text.");
  }
  const value = readExactly(text);
  demand(isObject(value), "json_syntax", "It is not a JSON object.");
  return value;
}

/**
 * Builds the value of text that JSON.parse accepted. JSON.parse itself would round numbers, and let
 * the second of two members with one name hide the first.
 * @param {string} text @returns {Json}
 */
function readExactly(text) {
  const tokens = /["{}[\]]|[\w.+-]+/g;
  const nextToken = () => tokens.exec(text)?.[0] ?? "";
  let values = 0;

  /** @returns {string} */
  function restOfString() {
    const start = tokens.lastIndex - 1;
    let end = text.indexOf('"', start + 1);
    if (text[end - 1] === "\\") for (end = start + 1; text[end] !== '"';) end += text[end] === "\\" ? 2 : 1;
    tokens.lastIndex = end + 1;
    return JSON.parse(text.slice(start, end + 1));
  }

  /** @param {string} token @param {number} depth @returns {Json} */
  function value(token, depth) {
    demand(++values <= LIMITS.values, "limit", "It holds more values than a record may.");
    if (token === '"') return restOfString();
    if (/^(true|false|null|0|-?[1-9]\d{0,14})$/.test(token)) return JSON.parse(token);
    if (token !== "[" && token !== "{") return new Literal(token);
    demand(depth < LIMITS.depth, "limit", "It is nested more deeply than a record may be.");
    if (token === "[") {
      const items = [];
      for (let next; (next = nextToken()) !== "]";) items.push(value(next, depth + 1));
      return items;
    }
    const members = objectOf({});
    while (nextToken() !== "}") {
      const name = restOfString();
      demand(!(name in members), "duplicate_member", "It gives one field twice.");
      members[name] = value(nextToken(), depth + 1);
    }
    return members;
  }

  return value(nextToken(), 0);
}

/**
 * Writes a value with its members in the order of RFC 8785.
 * @param {Json | undefined} value @param {(scalar: Json) => string} write @returns {string}
 */
function sorted(value, write) {
  if (Array.isArray(value)) return `[${value.map((item) => sorted(item, write))}]`;
  if (!isObject(value)) return write(value ?? null);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${write(name)}:${sorted(value[name], write)}`)}}`;
}

/** @param {Json} scalar */
const jsonText = (scalar) => (scalar instanceof Literal ? scalar.text : JSON.stringify(scalar));

/** @param {Json | undefined} one @param {Json | undefined} other */
const isSame = (one, other) =>
  one === other || (one !== undefined && other !== undefined && sorted(one, jsonText) === sorted(other, jsonText));

/** RFC 8785 for a signed record, whose numbers are plain integers. @param {JsonObject} record */
const signedForm = (record) =>
  sorted(record, (scalar) => {
    if (scalar instanceof Literal) return plainInteger(scalar.text);
    demand(!/\p{Surrogate}/u.test(asText(scalar)), "unicode", "It holds half of a character.");
    return JSON.stringify(scalar);
  });

/** Two spellings with one canonical form would share a signature. @param {string} text */
function plainInteger(text) {
  /** @param {string} number */
  const significant = (number) => number.replace(/\.|e.*/g, "").replace(/0+$/, "");
  const written = String(Number(text));
  const holds = /^-?[1-9]\d{0,308}$/.test(text) && significant(written) === significant(text);
  demand(holds, "number", "It holds a number that a signature cannot cover exactly.");
  return written;
}

/** AER-1's section 7.1, for objects whose names are ASCII. @param {JsonObject} members */
const sectionSevenForm = (members) =>
  sorted(objectOf(members), JSON.stringify).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
