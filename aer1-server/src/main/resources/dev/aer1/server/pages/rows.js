// The list of rows. It draws a portion at a time, and leaves alone the rows that have not changed.

const ROWS = 200;

const COLUMNS = ["Entry", "Time, UTC", "What was done", "How it is known", "Outcome", "Duration"];

/** @param {Subject} subject */
function rowsView(subject) {
  const element = h("ol.card.calls", {});
  const header = h("li.columns", { "aria-hidden": "true" }, COLUMNS.map((name) => h("span", {}, name)));
  /** The rows that are drawn, by their first entries. @type {Map<Entry, {key: string, row: HTMLElement}>} */
  let drawn = new Map();
  /** @type {{calls: Call[], words: Word[], judgement?: Judgement, empty: string}} */
  let content = { calls: [], words: [], empty: "" };
  let [start, end] = [0, ROWS];
  let portion = [start, end];

  const earlier = h("li.extend", {}, button("Show earlier", () => show(Math.max(0, start - ROWS), end, start - 1)));
  const later = h("li.extend", {}, button("Show more", () => show(start, end + ROWS, end)));

  /** @param {Call} call */
  function rowOf(call) {
    const broken = content.judgement?.broken;
    const look = {
      words: content.words,
      broken,
      failing: call.entries.filter((entry) => failureAt(entry, broken)),
      afterBreak: Boolean(broken && isPlaced(broken) && call.last.position >= broken.entry.position),
    };
    const key = JSON.stringify([call.last.position, call.outcome, look.failing.length, look.afterBreak, look.words]);
    const old = drawn.get(call.entries[0]);
    return old?.key === key ? old : { key, row: rowView(subject, call, look, Boolean(old?.row.querySelector("[open]"))) };
  }

  function draw() {
    const { calls, empty } = content;
    const shown = calls.slice(start, end);
    const focused = [...drawn].find(([, { row }]) => row.contains(document.activeElement))?.[0];
    drawn = new Map(shown.map((call) => [call.entries[0], rowOf(call)]));
    const gaps = missingEntries(subject).filter(([first]) => first > (calls[start - 1]?.entries[0].number ?? 0));
    /** @param {number} number */
    function gapsBefore(number) {
      const count = gaps.filter(([first]) => first < number).length;
      return gaps.splice(0, count).map(([first, last]) => h("li.divider.missing", {}, areMissing(first, last)));
    }
    const atEnd = end >= calls.length;
    keepingFocus(element, () => {
      arrange(element, [
        header,
        start > 0 && earlier,
        shown.map((call, index) => [
          gapsBefore(call.entries[0].number),
          dividersBefore(subject, call, shown[index - 1]),
          drawn.get(call.entries[0])?.row,
        ]),
        shown.length === 0 && h("li.extend", {}, empty),
        atEnd ? [gapsBefore(Infinity), calls === subject.calls && endView(subject)] : later,
      ]);
      return drawn.get(focused)?.row.querySelector("summary");
    });
  }

  /** @param {number} from @param {number} to @param {number} [focused] */
  function show(from, to, focused = -1) {
    [start, end] = [from, to];
    draw();
    const row = drawn.get(content.calls[focused]?.entries[0])?.row;
    row?.querySelector("summary")?.focus();
    return row;
  }

  // Paper has no "Show more". Afterwards the rows go again, or they would slow the page for good.
  addEventListener("beforeprint", () => {
    portion = [start, end];
    show(0, content.calls.length);
  });
  addEventListener("afterprint", () => show(portion[0], portion[1]));

  return {
    element,

    /** @param {typeof content} next @param {boolean} fromTheTop */
    update(next, fromTheTop) {
      const wasAtEnd = end >= content.calls.length && subject.following;
      content = next;
      const longest = next.calls.reduce((most, call) => (call.micros > most ? call.micros : most), 1);
      element.style.setProperty("--longest", String(longest));
      if (fromTheTop || start >= next.calls.length) show(0, ROWS);
      else show(start, wasAtEnd ? Math.max(end, Math.min(next.calls.length, end + ROWS)) : end);
    },

    /** Opens the call that has an entry, and tells whether it is in the list. @param {(entry: Entry) => boolean} wanted */
    reveal(wanted) {
      const index = content.calls.findIndex((call) => call.entries.some(wanted));
      if (index < 0) return false;
      const from = index >= start && index < end ? start : Math.max(0, index - ROWS / 10);
      const row = show(from, from === start ? Math.max(end, from + ROWS) : from + ROWS, index);
      row?.querySelector("details")?.setAttribute("open", "");
      row?.scrollIntoView();
      return true;
    },
  };
}

/** Marks each new day, and the entries that a later page leaves out. @param {Subject} subject @param {Call} call @param {Call | undefined} before */
function dividersBefore({ part, calls }, call, before) {
  const skips = part && part.from > 2 && before === calls[0];
  const [dayBefore, day] = [before ?? calls[0], call].map(startOf);
  const isNewDay = day.toJSON() && day.toJSON().slice(0, 10) !== dayBefore.toJSON()?.slice(0, 10);
  return [
    skips && h("li.divider", {}, `Entries 2 to ${digits(part.from - 1)} are on earlier pages`),
    isNewDay && h("li.divider", {}, calendarDay(day)),
  ];
}

/** @param {Subject} subject */
function endView(subject) {
  if (subject.reading) return h("li.divider", {}, "Reading the rest…");
  const texts = {
    live: "Following this job: new entries appear here",
    interrupted: "The server does not answer, so there may be later entries. Trying again",
    refused: "The server no longer shows this job, so there may be later entries",
    "": "No closing entry: what came after this is not in this copy",
  };
  return lacksItsEnd(subject) && h("li.divider.end", { "data-following": subject.following }, texts[subject.following]);
}
