// The timeline's section: the reader's filter, what it finds, and how much of the job that covers.

/** Lets the reader finish a word before a long job is read for it. */
const TYPING_PAUSE = 400;

/** @param {Subject} subject @param {Actions} actions */
function timelineView(subject, actions) {
  /** @type {Filter} */
  let filter = NO_FILTER;
  /** @type {Judgement | undefined} */
  let judgement;
  /** The search of a job that is too long to load. @type {{stop: AbortController, failed?: boolean, result?: Found} | undefined} */
  let scan;

  const rows = rowsView(subject);
  const pagers = [pagerView(subject, jump), pagerView(subject)];
  const status = h("p.found", { role: "status", tabindex: "-1" });
  const hint = h("p.aside", {});
  const meter = h("progress", {});

  /** @param {keyof Filter} name @param {string} label @param {string} all @param {string[]} values */
  const choice = (name, label, all, values) =>
    h(
      "select",
      { name, "aria-label": label },
      h("option", { value: "" }, all),
      values.map((value) => h("option", { value }, capitalized(value))),
    );
  const form = /** @type {HTMLFormElement} */ (
    h(
      "form.filters",
      {
        role: "search",
        submit: (event) => event.preventDefault(),
        input() {
          narrow({ q: form.q.value, outcome: form.outcome.value, badge: form.badge.value });
          remember({ ...filter, entry: "" });
          draw(true);
        },
      },
      h("input", { name: "q", type: "search", placeholder: "Search this job", "aria-label": "Search this job", autocomplete: "off" }),
      choice("outcome", "Outcome", "All outcomes", [...OUTCOMES, "withheld"]),
      choice("badge", "Badge", "All badges", LANES),
    )
  );

  /** A filter is about the whole job, so a page of a longer one fetches the rest. @param {Filter} next */
  function narrow(next) {
    filter = next;
    scan?.stop.abort();
    scan = undefined;
    if (!subject.part || !isFiltering(filter)) return;
    if (subject.part.fits) return void actions.loadWholeJob();
    const search = (scan = { stop: new AbortController() });
    const { signal } = search.stop;
    setTimeout(async () => {
      const progress = (fraction) => meter.setAttribute("value", String(fraction));
      await searchJob(subject, next, progress, signal).then(
        (result) => Object.assign(search, { result }),
        () => Object.assign(search, { failed: true }),
      );
      if (!signal.aborted) draw(true);
    }, TYPING_PAUSE);
  }

  /** @param {Filter} next */
  function setFilter(next) {
    for (const name of Object.keys(NO_FILTER)) form[name].value = next[name];
    // A word that is no choice of a list selects nothing there, and must not filter unseen.
    narrow({ q: next.q, outcome: (form.outcome.value ||= ""), badge: (form.badge.value ||= "") });
    draw(true);
  }

  function searchWhatIsRead() {
    const search = finder(subject, filter);
    subject.calls.forEach(search.add);
    return search.result();
  }

  function draw(fromTheTop = false) {
    const result = isFiltering(filter) ? (scan?.result ?? searchWhatIsRead()) : undefined;
    const words = wordsOf(filter.q);
    const partly = subject.reading || (subject.part && !scan?.result);
    const empty = partly
      ? "Nothing matches in the entries that have been read so far."
      : `No call matches.${words.length > 0 ? " A search finds whole words." : ""}`;
    rows.update({ calls: result?.calls ?? subject.calls, words, judgement, empty }, fromTheTop);
    pagers.forEach((pager) => pager.update(!result));
    keepingFocus(status, () => fill(status, result && statusOf(result)));
    fill(hint, keepHint(subject.calls));
  }

  /** @param {Found} result @returns {Child} */
  function statusOf({ calls, found, total, unread, byGoal }) {
    const terms = [
      wordsOf(filter.q).length > 0 && ["“", oneLine(filter.q.trim()), "”"],
      filter.outcome && `the outcome “${filter.outcome}”`,
      filter.badge && `the badge “${filter.badge}”`,
    ].filter(Boolean);
    const partly = subject.part && !scan?.result;
    const retry = () => (narrow(filter), draw());
    return [
      h("b", {}, `${digits(found)} of ${counted(total, "call")}`),
      partly ? " on this page" : subject.reading && " read so far",
      found === 1 ? " matches " : " match ",
      terms.map((term, index) => [index > 0 && " and ", term]),
      byGoal ? ", counting the words of the job's goal and labels." : ".",
      partly &&
        (scan?.failed || subject.wholeJob === "failed"
          ? [" The rest of the job could not be searched. ", h("button.more", { click: retry }, "Try again")]
          : [" Searching the rest of the job… ", scan && meter]),
      scan?.result && " The server sent these for the search, and the verdict above does not cover them.",
      found > calls.length && ` The first ${digits(calls.length)} are shown.`,
      unread > 0 && ` The content of ${counted(unread, "call")} is not in this record, and was not searched.`,
    ];
  }

  /** @param {(entry: Entry) => boolean} wanted */
  function reveal(wanted) {
    if (rows.reveal(wanted) || !isFiltering(filter)) return;
    remember(NO_FILTER);
    setFilter(NO_FILTER);
    rows.reveal(wanted);
  }

  /** @param {number} number */
  function jump(number) {
    if (isOnAnotherPage(subject, number)) return location.assign(pageAddress(number, number));
    remember({ entry: String(number) });
    reveal(nearest(number));
  }

  /** An entry that is missing is stood in for by the next. @param {number} number @returns {(entry: Entry) => boolean} */
  function nearest(number) {
    const next = subject.entries.find((entry) => entry.number >= number);
    return (entry) => entry.number === next?.number;
  }

  return {
    element: h(
      "section",
      {},
      h("div.heading", {}, h("h2", {}, "What happened"), form),
      status,
      pagers[0].element,
      rows.element,
      pagers[1].element,
      hint,
    ),

    /** @param {Judgement} next */
    update(next) {
      judgement = next;
      draw();
    },

    /** @param {Entry} entry */
    reveal: (entry) => reveal((other) => other === entry),

    /** Opens the call that the address names, if any. */
    revealLinked() {
      const number = Number(viewInAddress().get("entry"));
      if (number) reveal(nearest(number));
    },

    /** Takes the filter from the address. */
    restore() {
      const view = viewInAddress();
      setFilter({ q: view.get("q") ?? "", outcome: view.get("outcome") ?? "", badge: view.get("badge") ?? "" });
    },
  };
}

/** @param {Setting} setting @param {number} number */
const isOnAnotherPage = ({ part }, number) =>
  Boolean(part && Number.isInteger(number) && number > 1 && number <= part.entries && (number < part.from || number > part.to));

/** Says how to keep more, where reported or observed calls have no content. @param {Call[]} calls */
const keepHint = (calls) =>
  calls.some((call) => call.lane !== "executed" && isInputLeftOut(call)) && [
    "Some calls were recorded without their content. To keep it for future calls, with secrets removed, add ",
    h("code", {}, "--keep all"),
    " to the aer1 command that records them, or use Tool.keep in Java.",
  ];
