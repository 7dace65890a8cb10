// The ways through a long job: its pages, and a jump to any entry.

/** @param {Subject} subject @param {(number: number) => void} [jump] */
function pagerView(subject, jump) {
  const links = h("nav", { "aria-label": "Pages" });
  const field = /** @type {HTMLInputElement} */ (
    h("input", { type: "number", min: "1", required: true, placeholder: "Go to entry", "aria-label": "Go to entry" })
  );
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    jump?.(field.valueAsNumber);
  }
  const form = h("form.jump", { submit }, field, h("button.button", {}, "Go"));
  const element = h("div.pager", {}, links, jump && form);
  let shown = "";

  /** @param {boolean} wanted */
  function update(wanted) {
    const { part, entries } = subject;
    field.max = String(part?.entries ?? entries.at(-1)?.number);
    element.hidden = !wanted || !(part || (jump && entries.length > ROWS));
    const state = JSON.stringify([part, entries.length, location.hash]);
    if (state !== shown) fill(links, part ? pageLinks(part) : !subject.reading && counted(entries.length, "entry", "entries"));
    shown = state;
  }

  return { element, update };
}

/** @param {Part} part */
function pageLinks({ from, to, entries, previous, next, last }) {
  /** @param {string} label @param {number} target @param {string} rel */
  const link = (label, target, rel) =>
    h("a.button", target ? { href: pageAddress(target), rel } : { role: "link", "aria-disabled": "true" }, label);
  return [
    link("First", previous && 1, "first"),
    link("Earlier", previous, "prev"),
    h("span", {}, `Entries ${digits(from)} to ${digits(to)} of ${digits(entries)}`),
    link("Later", next, "next"),
    link("Last", next && last, "last"),
  ];
}
