// The verdict in words, what was recomputed to reach it, and the reader's say on the signer.

/** As much as a report file holds. */
const WHOLE_JOB = { entries: 10_000, bytes: 64 << 20 };

/** Outlives a redrawing of the page, and is stored nowhere. */
let pastedFingerprints = "";

/**
 * @param {Subject} subject @param {Call[]} calls
 * @param {(judgement: Judgement) => void} judged  told of the first judgement and each later one
 * @param {(entry: Entry) => void} reveal
 */
function indicatorView(subject, calls, judged, reveal) {
  const whole = subject.part && subject.part.entries <= WHOLE_JOB.entries && wholeJobView(subject);
  const verdict = h("div.verdict", { role: "status" });
  const checks = h("ul.checks", { "aria-label": "What your browser recomputed" });
  const answer = h("p.answer", { id: "answer" });
  const field = h("input", {
    id: "fingerprint",
    type: "text",
    value: pastedFingerprints,
    placeholder: "Paste the fingerprint",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": "answer",
    input: (event) => update(event.target.value),
  });
  const signer = h(
    "div.signer",
    {},
    h("label", { for: "fingerprint" }, "Confirm who signed it"),
    field,
    answer,
  );
  const card = h(
    "section.card.indicator",
    { "aria-label": "Validity" },
    verdict,
    CAN_HASH && [signer, checks],
  );

  /** @param {string} pasted */
  function update(pasted) {
    pastedFingerprints = pasted;
    const given = pasted.split(/[^\w-]+/).filter(Boolean);
    const trusted = given.filter((word) => FINGERPRINT.test(word));
    const judgement = judge(subject, trusted);
    const { broken, confirmed } = judgement;
    const [symbol, headline, sentence] = headlineOf(subject, judgement);
    card.dataset.verdict = judgement.verdict;
    card.dataset.entry = String(broken?.entry.position ?? "");
    card.dataset.rule = broken?.fault.rule ?? "";
    const elsewhere = !broken && subject.part?.brokenAt;
    fill(
      verdict,
      h("span.symbol", {}, icon(symbol)),
      h(
        "div",
        {},
        h("h2", {}, headline),
        h("p", {}, sentence),
        !broken &&
          h(
            "ul.gaps",
            {},
            gapsOf(subject, calls).map((gap) => h("li", {}, gap)),
          ),
        judgement.verdict === "partial" && whole,
        broken &&
          !subject.single &&
          button(`Go to entry ${broken.entry.position}`, () => reveal(broken.entry)),
        elsewhere &&
          h("a.button", { href: `?from=${Math.max(1, elsewhere - 1)}` }, `Go to entry ${elsewhere}`),
      ),
    );
    fill(checks, checkList(subject, judgement));
    signer.dataset.state = confirmed ? "confirmed" : broken?.fault.rule === "unknown_key" ? "other" : "";
    fill(answer, answerTo(given, trusted, judgement));
    judged(judgement);
  }

  update(pastedFingerprints);
  return card;
}

/** Fetches all of a paged job from its own server, and shows that instead. @param {Subject} subject */
function wholeJobView({ keys, address, anchors }) {
  const view = h("div", {});
  async function load() {
    fill(view, h("progress", {}));
    try {
      const response = await fetch(new URL(address, location.href).pathname);
      const journal = new Uint8Array(await response.arrayBuffer());
      if (!response.ok || journal.length > WHOLE_JOB.bytes) throw new Error("the job is not to be had");
      await show(journal, { keys, address, anchors, single: false });
    } catch {
      fill(
        view,
        h(
          "p.note",
          {},
          "The whole job could not be loaded here. Download the journal and give it to aer1 verify.",
        ),
      );
    }
  }
  return fill(view, button("Check the whole job", load));
}

/** @param {Subject} subject @param {Judgement} judgement @returns {[keyof typeof ICONS, string, string]} */
function headlineOf({ single, part, entries }, { verdict, broken, confirmed }) {
  const it = single ? "this receipt" : part ? "these entries" : "this record";
  const signer = confirmed
    ? `The key that you trust signed ${it}.`
    : "Anyone can make a record that holds together, so confirm who signed this one.";
  if (broken) {
    const { entry, fault } = broken;
    if (verdict === "unchecked")
      return ["question", `Not checked from entry ${entry.position} on`, fault.message];
    if (fault.rule === "anchor") return ["cross", "Does not match its anchor", fault.message];
    if (fault.rule === "unknown_key") {
      const which = single ? "This receipt" : `Entry ${entry.position}`;
      return [
        "cross",
        "Not the signer you expect",
        `${which} was not signed by a key whose fingerprint you gave.`,
      ];
    }
    return single
      ? ["cross", "Broken", `${fault.message} Do not rely on this receipt.`]
      : [
          "cross",
          `Broken at entry ${entry.position}`,
          `${fault.message} Do not rely on it, or on anything after it.`,
        ];
  }
  if (verdict === "unchecked") {
    const why = entries.length
      ? "This browser offers the page no cryptography. Browsers do so only for files, https addresses and localhost."
      : "This page holds no readable record.";
    return ["question", "Not checked", `${why} Download the record and give it to aer1 verify.`];
  }
  if (part?.brokenAt) {
    return [
      "cross",
      `Broken at entry ${part.brokenAt}, says the server`,
      "Your browser found no fault on this page, but the server reports one in the job.",
    ];
  }
  if (verdict === "verified") {
    const whole = single ? "" : " The job is closed, and no entry is missing.";
    return [
      "check",
      "Verified",
      `The key that you trust signed ${it}, and nothing has changed since.${whole}`,
    ];
  }
  if (verdict === "partial") {
    return [
      "dash",
      "Partly checked",
      `Your browser found no fault in what it could check. ${confirmed ? signer : ""}`,
    ];
  }
  return [
    "link",
    confirmed ? "Intact, signer confirmed" : "Intact, signer not confirmed",
    `Nothing has changed since it was signed. ${signer}`,
  ];
}

/** All that goes unshown while nothing is broken. @param {Subject} subject @param {Call[]} calls */
function gapsOf(subject, calls) {
  const { entries, part, keys, single } = subject;
  if (!CAN_HASH || entries.length === 0) return [];
  /** @param {(entry: Entry) => unknown} test @param {string} consequence */
  function where(test, consequence) {
    const count = entries.filter(test).length;
    return (
      count > 0 &&
      (single ? capitalized(consequence) : `For ${counted(count, "entry", "entries")}, ${consequence}`)
    );
  }
  const atEnd = !single && !part?.next;
  return [
    part && coverageOf(entries, part),
    single &&
      chainOf(entries[0]).seq &&
      `This is entry ${entries[0].position} of a job. The rest of the job is not checked.`,
    atEnd && !isClosed(subject) && "The job is still open, so later entries may be missing.",
    asObject(entries.at(-1)?.payload.outputs).held_from_start === false &&
      isClosed(subject) &&
      "The job was closed by a writer that had not followed it from the start. Entries that were cut off between two writers would show only in an anchor or an earlier copy.",
    subject.torn && "Its last line is unfinished: it was being written, or its writer stopped.",
    where(
      (entry) => entry.withheld,
      "the content is withheld from this copy, so it cannot be read or checked.",
    ),
    where((entry) => !entry.keyId, "there is no signature, so anyone could have written it."),
    where(
      (entry) => entry.keyId && !keys.has(entry.keyId),
      "the signature is not checked, because this page lacks the signer's public key.",
    ),
    where(
      (entry) => keys.get(entry.keyId ?? "") === null,
      "the signature is not checked, because this browser does not support Ed25519. A newer one does.",
    ),
    where((entry) => "input_hash" in entry.record, "a separate hash of the input is not checked here."),
    calls.some((call) => isOwnEntry(call, "gap")) &&
      "The record itself says that some calls ran unrecorded during an outage.",
  ].filter((gap) => typeof gap === "string");
}

/** @param {Entry[]} entries @param {Part} part */
function coverageOf(entries, part) {
  const last = entries[entries.length - 1].position;
  const ranges = [
    part.from > 1 && "entry 1",
    last >= part.from && `entries ${digits(part.from)} to ${digits(last)}`,
  ];
  const advice =
    part.entries > WHOLE_JOB.entries
      ? " To check them all, download the journal and give it to aer1 verify."
      : "";
  return (
    `Your browser checked only ${ranges.filter(Boolean).join(" and ")}, and not how they join the rest. ` +
    `The server says that the job has ${digits(part.entries)}.${advice}`
  );
}

/** @param {Subject} subject @param {Judgement} judgement */
function checkList({ entries }, { held, broken }) {
  const links = entries.filter((entry, index) => entries[index - 1]?.position === entry.position - 1).length;
  /** @type {[string, string, string, number, number][]} */
  const rows = [
    ["Content", "Hash matches", "hashes match", held.contents, entries.length],
    ["Times, tools, badges", "Hash matches", "hashes match", held.details, entries.length],
    ["Order", "Link holds", "links hold", held.links, links],
    ["Signatures", "Signature holds", "hold", held.signatures, entries.length],
  ];
  return rows
    .filter((row) => row[4] > 0)
    .map(([name, one, many, passed, of]) => {
      const all = passed === of && !broken;
      const tally = broken
        ? `${digits(passed)} checked before the fault`
        : `${digits(passed)} of ${digits(of)} ${many}`;
      const count = of > 1 ? tally : all ? one : "Not shown";
      return h(
        all ? "li.held" : "li",
        {},
        icon(all ? "check" : "dash"),
        h("div", {}, h("b", {}, name), h("span", {}, count)),
      );
    });
}

/** @param {string[]} given @param {string[]} trusted @param {Judgement} judgement */
function answerTo(given, trusted, { confirmed, broken }) {
  if (given.length === 0)
    return "Get the fingerprint from the signer, by a way that you trust. Never copy it from this page.";
  if (trusted.length === 0)
    return "That is not a whole fingerprint. One has 43 letters, digits, dashes and underscores.";
  if (confirmed) return "The fingerprint matches the key that signed.";
  if (broken?.fault.rule === "unknown_key")
    return "That is another key. If several keys signed, paste all their fingerprints.";
  return "The signer cannot be confirmed unless every signature is shown to hold.";
}
