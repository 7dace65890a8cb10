// Checks the embedded lines, and draws the whole page from them. No text or style that came with the
// document survives, so editing it cannot put false words beside a verdict.

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {Child[]} content */
function replacePage(...content) {
  // The head keeps what a saved copy of the page needs, and after it the sign that it is whole.
  const carried = document.body.querySelectorAll("script");
  if (carried.length > 0) document.head.append(...carried, h("template", {}));
  const body = h("body", {}, content);
  for (const element of document.querySelectorAll("style, link[rel~=stylesheet i]")) element.remove();
  document.head.append(h("style", {}, STYLE));
  document.documentElement.replaceChildren(document.head, body);
}

/** @param {string} verdict @param {string} headline @param {string} text */
const notice = (verdict, headline, text) =>
  h("main.card.notice.indicator", { "data-verdict": verdict, role: "status" }, icon("receipt"), h("h1", {}, headline), h("p", {}, text));

/** @param {string} json  what a page says of its lines @returns {Promise<Setting>} */
async function settingOf(json) {
  const data = readRecord(utf8(json));
  const part = asObject(data.part);
  const numbers = ["from", "to", "entries", "previous", "next", "last", "brokenAt"];
  /** A script's address would run, whatever else the page's policy says. @param {Json | undefined} text */
  const link = (text) => (/^https?:$/.test(new URL(asText(text), location.href).protocol) ? asText(text) : "");
  return {
    keys: await importKeys(asList(data.keys)),
    address: link(data.download),
    single: data.view === "receipt",
    part: isObject(data.part)
      ? {
          ...Object.fromEntries(numbers.map((name) => [name, Number(part[name]) || 0])),
          rootHash: DIGEST.test(asText(part.rootHash)) ? asText(part.rootHash) : "",
          fits: part.fits === true,
        }
      : undefined,
    anchors: asList(data.anchors).map(asObject),
    proof: await readProof(asText(data.proof), asList(data.keys)),
    revoked: asList(data.revoked).map(asText),
    erasures: asList(data.erasures).map(asObject),
    menu: isObject(data.menu)
      ? { allJobs: link(data.menu.allJobs), report: link(data.menu.report), csv: link(data.menu.csv) }
      : undefined,
  };
}

/** Moves to the page that has the entry which the address names. @param {Setting} setting */
function leavesForLinkedEntry(setting) {
  const number = Number(viewInAddress().get("entry"));
  if (!isOnAnotherPage(setting, number)) return false;
  location.replace(pageAddress(number, number));
  return true;
}

/** @param {Setting} setting */
async function run(setting) {
  const meter = h("progress", { "aria-label": "Checked so far" });
  /** @type {Progress} */
  const progress = (fraction) => meter.setAttribute("value", String(fraction || 0));
  /** @type {Subject} */
  const subject = {
    ...setting,
    ...{ entries: [], calls: [], torn: false, journal: new Blob(), pasted: keptFingerprints(setting) },
    ...{ reading: true, meter, wholeJob: "", following: "" },
  };
  /** @type {ReturnType<typeof pageView> | undefined} */
  let view;

  /** @param {Partial<Subject>} changes */
  function change(changes = {}) {
    Object.assign(subject, changes);
    subject.calls = readCalls(subject);
    const isNew = !view;
    view ??= pageView(subject, { trust, loadWholeJob, reveal: (entry) => view?.timeline?.reveal(entry) });
    view.update(judge(subject));
    if (isNew) {
      replacePage(view.content);
      view.timeline?.restore();
    }
  }

  /** @param {string} pasted */
  function trust(pasted) {
    keepFingerprints(setting, (subject.pasted = pasted));
    view?.update(judge(subject));
  }

  /** @param {Partial<Subject>} read */
  function finish(read) {
    const wasFollowing = isFollowing(subject);
    Object.assign(subject, read, { reading: false });
    change({ following: canFollow(subject) ? "live" : "" });
    if (!document.activeElement?.matches("input, select")) view?.timeline?.revealLinked();
    if (!wasFollowing) follow(subject, change);
  }

  async function loadWholeJob() {
    if (subject.wholeJob === "loading") return;
    if (subject.reading) return remember({ whole: "1" });
    progress(0);
    change({ wholeJob: "loading" });
    try {
      finish({ ...(await wholeJob(subject, progress)), wholeJob: "" });
      remember({ whole: "1" });
    } catch {
      change({ wholeJob: "failed" });
    }
  }

  const stream = decoded(embedded("aer1-journal"), progress);
  finish(await readJournal(stream, setting, (entries) => entries.length > 1 && change({ entries })));
  if (subject.part?.fits && viewInAddress().has("whole")) loadWholeJob();
  addEventListener("hashchange", () => {
    if (leavesForLinkedEntry(subject)) return;
    view?.timeline?.restore();
    view?.timeline?.revealLinked();
  });
}

async function showEmbedded() {
  if (document.readyState === "loading") {
    document.documentElement.classList.add("loading");
    await new Promise((resume) => addEventListener("DOMContentLoaded", resume));
  }
  if (!document.getElementById("aer1-journal")?.nextElementSibling) {
    // What is left of the journal must not be saved again as if it were whole.
    document.querySelectorAll("script").forEach((script) => script.remove());
    return replacePage(notice("unchecked", ...WORDS.incomplete));
  }
  replacePage(notice("checking", "Checking the record…", ""));
  const setting = await settingOf(embedded("aer1-page"));
  if (!leavesForLinkedEntry(setting)) await run(setting);
}

showEmbedded().catch((error) => {
  console.error(error);
  replacePage(
    notice(
      "unchecked",
      "Not checked",
      "This page is damaged, or this browser cannot read it. Ask for a new copy, or give it to aer1 verify.",
    ),
  );
});
