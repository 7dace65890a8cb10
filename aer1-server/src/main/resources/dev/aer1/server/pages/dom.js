// Builds elements. Text only ever becomes text nodes, and the page's policy forbids anything else.

/** @typedef {Node | string | false | undefined | 0 | Child[]} Child */

/**
 * @param {string} selector  a tag and its classes, as in "p.note"
 * @param {Record<string, string | boolean | ((event: any) => void)>} attributes
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** @param {HTMLElement} element @param {Child[]} children */
function fill(element, ...children) {
  /** @param {Child} child */
  const add = (child) => (Array.isArray(child) ? child.forEach(add) : child && element.append(child));
  element.replaceChildren();
  add(children);
  return element;
}

/** Like `fill`, but leaves in place the children that stay, with their focus and selection. @param {HTMLElement} element @param {Child[]} children */
function arrange(element, children) {
  const wanted = new Set(children.flat(Infinity).filter(Boolean));
  [...element.children].forEach((child) => wanted.has(child) || child.remove());
  let next = element.firstChild;
  for (const child of wanted) child === next ? (next = next.nextSibling) : element.insertBefore(child, next);
}

/** A screen reader says a status again whenever it is written. @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} area @param {() => HTMLElement | null | undefined} redraw  returns what takes the focus, if that was lost */
function keepingFocus(area, redraw) {
  const hadFocus = area.contains(document.activeElement);
  const heir = redraw();
  if (hadFocus && document.activeElement === document.body) heir?.focus({ preventScroll: true });
}

/** Bytes that the browser saves, and never shows. @param {BlobPart} content */
const fileAddress = (content) => URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));

const ICONS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11m0-11l-11 11",
  dash: "M7 12h10",
  question: "M8.8 9a3.2 3.2 0 1 1 4.8 2.8c-1 .6-1.6 1.2-1.6 2.4M12 18v.1",
  alert: "M12 6v7.5M12 18v.1",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  receipt: "M5 2.5h14v19l-3.5-2-3.5 2-3.5-2-3.5 2zM9 8h6M9 12h6",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  chevron: "M9 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4l2.5 2",
};

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

/** @param {string} label @param {(event: any) => void} click */
const button = (label, click) => h("button.button", { type: "button", click }, label);

/** Lists the facts that have a value. @param {string} selector @param {[string, Child][]} facts */
const factList = (selector, facts) =>
  h(
    selector,
    {},
    facts.map(([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** @param {number} number */
const digits = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} one @param {string} [many] */
const counted = (number, one, many = `${one}s`) => `${digits(number)} ${number === 1 ? one : many}`;

/** @param {string} text */
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Times are in UTC, so that two readers of one page quote the same. @param {Date} time */
const clockTime = (time) => time.toJSON()?.slice(-13, -5) ?? "";

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** @param {Date} time */
const calendarDay = (time) => (time.toJSON() ? DAYS.format(time) : "");

/** @param {Date} time */
const fullTime = (time) => time.toJSON() && `${calendarDay(time)}, ${clockTime(time)} UTC`;

/** @param {number} micros */
function duration(micros) {
  /** @type {[number, string][]} */
  const units = [
    [86400e6, "days"],
    [3600e6, "h"],
    [60e6, "min"],
    [1e6, "s"],
    [1e3, "ms"],
  ];
  const [size, unit] = units.find(([size]) => micros >= size) ?? [1, "µs"];
  const amount = micros / size;
  return `${amount.toFixed(amount < 10 && size > 1 ? 1 : 0)} ${unit}`;
}
