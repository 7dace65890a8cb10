package dev.aer1.server.console;

import dev.aer1.server.console.Page.Tab;
import dev.aer1.server.html.Notice;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.server.http.Exchange;
import java.io.IOException;
import java.util.List;

/** The views of a whole store, for one request. */
final class Views {
  private static final int ROWS = 50;
  private static final int LATEST_JOBS = 8;
  private static final int LATEST_UNKNOWN = 3;

  private final Exchange exchange;
  private final Visit visit;
  private final Records records;
  private final Links links;

  Views(Exchange exchange, Visit visit) {
    this.exchange = exchange;
    this.visit = visit;
    this.records = visit.records();
    this.links = visit.links();
  }

  void overview() throws IOException {
    Page page = new Page(exchange, visit, links.home());
    if (records.isEmpty()) {
      // A store from which all was deleted must not pass for a new one.
      AuditPage audit = new AuditPage(visit);
      page.with("audit", audit.hasNothingToTell() ? false : audit.card())
          .with("steps", records.firstSteps())
          .send(200, "welcome", Tab.OVERVIEW, "Overview", ListFilter.NONE);
      return;
    }
    records.audit.repeatIfItSawNoJob();
    page.with("chart", records.charts, new CallList(visit, ListFilter.NONE)::chart)
        .with(
            "unknown",
            records.searches,
            () -> new CallList(visit, ListFilter.UNKNOWN).page(LATEST_UNKNOWN))
        .with("list", records.listings, () -> new JobList(visit).page(ListFilter.NONE, LATEST_JOBS))
        .with("audit", new AuditPage(visit).card())
        .with("allCalls", links.calls(ListFilter.NONE))
        .with("allUnknown", links.calls(ListFilter.UNKNOWN))
        .with("allJobs", links.jobs(ListFilter.NONE))
        .send(200, "overview", Tab.OVERVIEW, "Overview", ListFilter.NONE);
  }

  void jobs() throws IOException {
    ListFilter filter = ListFilter.of(exchange, ListFilter.OF_JOBS);
    ListFilter paged = paged(filter);
    Page page =
        new Page(exchange, visit, links.jobs(paged))
            .with("filters", FilterForm.of(filter, ListFilter.OF_JOBS, links::jobs));
    String fault = fault(() -> paged.jobs(ROWS));
    if (fault.isEmpty()) {
      page.with("list", records.listings, () -> new JobList(visit).page(paged, ROWS));
    }
    page.with("fault", fault)
        .send(fault.isEmpty() ? 200 : 400, "jobs", Tab.JOBS, "Jobs", ListFilter.NONE);
  }

  void calls() throws IOException {
    ListFilter filter = ListFilter.of(exchange, ListFilter.OF_CALLS);
    ListFilter paged = paged(filter);
    boolean unknown =
        filter.get(ListFilter.OUTCOME).equals(ListFilter.UNKNOWN.get(ListFilter.OUTCOME));
    Page page =
        new Page(exchange, visit, links.calls(paged))
            .with("filters", FilterForm.of(filter, ListFilter.OF_CALLS, links::calls))
            .with("unknown", unknown)
            .with("searched", !filter.get(ListFilter.WORDS).isEmpty())
            .with("named", jobsNamed(filter.get(ListFilter.WORDS)))
            .with("lanes", CallRow.LANES)
            .with("csv", links.csv(filter));
    String fault = fault(paged::calls);
    if (fault.isEmpty()) {
      CallList calls = new CallList(visit, paged);
      page.with("list", records.searches, () -> calls.page(ROWS))
          .with("chart", records.charts, () -> calls.chart().with("tools", calls.tools()));
    }
    page.with("fault", fault)
        .send(
            fault.isEmpty() ? 200 : 400,
            "calls",
            unknown ? Tab.UNKNOWN : Tab.CALLS,
            unknown ? "Calls whose outcome is unknown" : "Calls",
            filter);
  }

  void csv() throws IOException {
    ListFilter filter = ListFilter.of(exchange, ListFilter.OF_CALLS);
    if (fault(filter::calls).isEmpty()) {
      CsvDownload.send(exchange, "calls", records.sources(), filter.calls());
    } else {
      exchange.notice(400, Notice.ofStatus(400));
    }
  }

  void audit() throws IOException {
    new Page(exchange, visit, links.audit())
        .with("audit", new AuditPage(visit).page())
        .send(200, "audit", Tab.AUDIT, "Audit", ListFilter.NONE);
  }

  /** The overview's card alone, for its script to ask for while the audit runs. */
  void verdict() throws IOException {
    new Page(exchange, visit, links.audit())
        .with("audit", new AuditPage(visit).card())
        .send(200, "verdict", Tab.AUDIT, "Audit", ListFilter.NONE);
  }

  /** A bookmark outlasts a job that is retired. */
  void noSuchJob() throws IOException {
    new Page(exchange, visit, links.jobs(ListFilter.NONE))
        .with("audit", links.audit())
        .send(404, "no-such-job", Tab.JOBS, "This job is not here", ListFilter.NONE);
  }

  void auditAgain() {
    records.audit.begin();
    exchange.redirect(links.audit());
  }

  private ListFilter paged(ListFilter filter) {
    return filter.with(ListFilter.AFTER, exchange.query(ListFilter.AFTER).orElse(""));
  }

  private List<Model> jobsNamed(String id) throws IOException {
    return records.holdersOf(id).stream()
        .map(
            source ->
                new Model().with("url", links.job(source, id)).with("id", RecordedHtml.of(id)))
        .toList();
  }

  /** Returns what is wrong with a filter, as HTML, or no text. */
  private static String fault(Runnable reading) {
    try {
      reading.run();
      return "";
    } catch (IllegalArgumentException e) {
      return RecordedHtml.of(PageText.capitalized(String.valueOf(e.getMessage())) + ".");
    }
  }
}
