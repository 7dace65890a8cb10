// The card with the verdict, what was recomputed to reach it, and the reader's say on the signer.

/** @param {Subject} subject @param {Actions} actions */
function indicatorView(subject, actions) {
  const symbol = h("span.symbol", {});
  const headline = h("h2", { tabindex: "-1" });
  const sentence = h("p", {});
  const gaps = h("ul.gaps", {});
  const next = h("div.next", {});
  const checks = h("ul.checks", { "aria-label": "What your browser recomputed" });
  const answer = h("p.answer", { id: "answer" });
  const field = h("input", {
    id: "fingerprint",
    type: "text",
    value: subject.pasted,
    placeholder: "Paste the fingerprint",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": "answer",
    input: (event) => actions.trust(event.target.value),
  });
  const signer = h("div.signer", {}, h("label", { for: "fingerprint" }, "Confirm who signed it"), field, answer);
  const element = h(
    "section.card.indicator",
    { "aria-label": "Validity" },
    h("div.verdict", {}, symbol, h("div", {}, h("div", { role: "status" }, headline, sentence), gaps, next)),
    CAN_HASH && [signer, checks],
  );

  /** @param {Judgement} judgement @returns {Child} */
  function nextStep({ verdict, broken }) {
    if (verdict === "checking" || subject.wholeJob === "loading") return subject.meter;
    if (broken) {
      const label = broken.missing ? "Go to the gap" : `Go to entry ${broken.entry.position}`;
      return !subject.single && isPlaced(broken) && button(label, () => actions.reveal(broken.entry));
    }
    const elsewhere = subject.part?.brokenAt;
    if (elsewhere) {
      return h("a.button", { href: pageAddress(Math.max(1, elsewhere - 1), elsewhere) }, `Go to entry ${elsewhere}`);
    }
    const failed = subject.wholeJob === "failed";
    return (
      verdict === "partial" &&
      subject.part?.fits && [
        failed && h("p.note", {}, "The whole job could not be loaded. It may no longer be shared, or the server is busy."),
        button(failed ? "Try again" : "Check the whole job", actions.loadWholeJob),
      ]
    );
  }

  /** @param {Judgement} judgement */
  function update(judgement) {
    const { verdict, broken, confirmed } = judgement;
    const settled = verdict !== "checking";
    const [name, title, text] = headlineOf(subject, judgement);
    Object.assign(element.dataset, {
      verdict,
      symbol: name,
      entry: String(broken?.entry.position ?? ""),
      rule: broken?.fault.rule ?? "",
    });
    fill(symbol, icon(name));
    setText(headline, title);
    setText(sentence, text);
    fill(gaps, settled && !broken && gapsOf(subject).map((gap) => h("li", {}, gap)));
    keepingFocus(next, () => fill(next, nextStep(judgement)).querySelector(".button") ?? headline);
    fill(
      checks,
      settled &&
        checksOf(subject, judgement).map(({ name, text, holds }) =>
          h(holds ? "li.held" : "li", {}, icon(holds ? "check" : "dash"), h("div", {}, h("b", {}, name), h("span", {}, text))),
        ),
    );
    signer.dataset.state = confirmed ? "confirmed" : broken?.fault.rule === "unknown_key" ? "other" : "";
    setText(answer, answerTo(subject.pasted, judgement));
  }

  return { element, update };
}
