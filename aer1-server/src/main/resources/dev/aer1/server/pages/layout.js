// The whole page, for a job or for one receipt.

/**
 * @typedef {object} Actions  What a reader can ask of the page.
 * @property {(pasted: string) => void} trust
 * @property {() => void} loadWholeJob
 * @property {(entry: Entry) => void} reveal
 */

/** @param {Subject} subject @param {Actions} actions */
function pageView(subject, actions) {
  const { single, menu, calls } = subject;
  const heading = single
    ? calls[0].tool
    : asText(openingOf(subject).goal).trim() || `Job ${asText(chainOf(subject.entries[0]).job_id)}`;
  const download = downloadView(subject);
  const summary = h("ul", {});
  const indicator = indicatorView(subject, actions);
  const timeline = single ? undefined : timelineView(subject, actions);
  const facts = h("div", {});
  const look = { words: [], failing: [], afterBreak: false };
  document.title = spelt(heading);

  const content = [
    h(
      "header.bar",
      {},
      menu
        ? h("a.brand", { href: menu.allJobs }, icon("back"), "All jobs")
        : h("span.brand", {}, icon("receipt"), single ? "Agent receipt" : "Agent job record"),
      h(
        "div.downloads",
        {},
        menu && [
          h("a.button", { href: menu.report }, icon("download"), "Report"),
          h("a.button", { href: menu.csv }, icon("download"), "CSV"),
        ],
        download.element,
      ),
    ),
    h(
      "main",
      {},
      // A goal can be long enough to push the verdict out of sight.
      h("header.title", {}, h(heading.length > 120 ? "h1.long" : "h1", {}, recorded(heading)), summary),
      indicator.element,
      timeline?.element ??
        titled("What happened", h("div.card.inside", {}, callDetails(subject, calls[0], look))),
      single
        ? titled("What the badge means", legendView([calls[0].lane]))
        : titled("What the badges mean", legendView(LANES)),
      titled("Details", facts),
      h("section.about", {}, h("h2", {}, "What is this?"), WORDS.about.map((text) => h("p", {}, text))),
    ),
  ];

  /** @param {Judgement} judgement */
  function update(judgement) {
    const items = single ? receiptSummary(subject) : jobSummary(subject);
    fill(summary, items.map((item) => item && h("li", {}, item)));
    indicator.update(judgement);
    timeline?.update(judgement);
    keepingFocus(facts, () => fill(facts, factsView(subject, judgement)).querySelector("a"));
    download.update();
  }

  return { content, timeline, update };
}

/** @param {string} title @param {Child} content */
const titled = (title, content) => h("section", {}, h("h2", {}, title), content);

/** @param {Subject} subject @returns {Child[]} */
function jobSummary(subject) {
  const { calls, part, reading } = subject;
  const tools = calls.filter(isToolCall);
  const tally = [...OUTCOMES.slice(1), "pending"].map((outcome) => {
    const count = tools.filter((call) => call.outcome === outcome).length;
    return count > 0 && `, ${digits(count)} ${outcome === "pending" ? "with no result yet" : outcome}`;
  });
  return [
    calls[0] && fullTime(startOf(calls[0])),
    !reading && [counted(tools.length, "call"), part && " on this page", tally],
    lacksItsEnd(subject) ? "Not closed" : isClosed(subject) && "Closed",
  ];
}

/** @param {Subject} subject @returns {Child[]} */
function receiptSummary(subject) {
  const [call] = subject.calls;
  return [
    fullTime(startOf(call)),
    isToolCall(call) && outcomeView(subject, call),
    !Number.isNaN(call.micros) && `Took ${duration(call.micros)}${call.claimed ? ", as reported" : ""}`,
    badge(call),
  ];
}

/** Offers the very bytes that were checked, wherever the page has them all. @param {Subject} subject */
function downloadView(subject) {
  const { entries, single, menu } = subject;
  const id = asText(single ? entries[0].record.id : chainOf(entries[0]).job_id);
  const download = `${id.replace(/[^\w-]/g, "_") || "job"}.${single ? "json" : "jsonl"}`;
  const label = menu ? "Journal" : single ? "Download receipt" : "Download journal";
  const element = /** @type {HTMLAnchorElement} */ (h("a.button", { download }, icon("download"), label));
  /** @type {Blob | undefined} */
  let offered;

  function update() {
    element.hidden = subject.reading;
    if (offered === subject.journal) return;
    URL.revokeObjectURL(element.href);
    offered = subject.journal;
    element.href = subject.part ? subject.address : fileAddress(offered);
  }

  return { element, update };
}
