package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.search.CallQuery;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.pages.JobNotes;
import dev.aer1.server.pages.Pages;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.TlogProof;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The job that a request names: its timeline, which checks itself, and its downloads. */
final class JobPages {
  private final Exchange exchange;
  private final Visit visit;
  private final Source source;
  private final String id;

  private JobPages(Exchange exchange, Visit visit, Source source, String id) {
    this.exchange = exchange;
    this.visit = visit;
    this.source = source;
    this.id = id;
  }

  static Optional<JobPages> find(Exchange exchange, Visit visit) throws IOException {
    String area = exchange.optionalParameter("area").map(JobPages::named).orElse("");
    String id = named(exchange.parameter("job"));
    for (Source source : visit.records().sources()) {
      if (source.area().equals(area) && source.holds(id)) {
        return Optional.of(new JobPages(exchange, visit, source, id));
      }
    }
    return Optional.empty();
  }

  void timeline() throws IOException {
    String from = exchange.query("from").orElse("1");
    if (!from.matches("[1-9][0-9]{0,17}")) {
      throw ApiException.notFound();
    }
    Pages.Menu menu =
        new Pages.Menu(
            URI.create(visit.links().jobs(ListFilter.NONE)), url("/report"), url("/calls.csv"));
    Pages pages = Pages.forSite("Agent records").with(menu).with(notes());
    Pages.Links links = new Pages.Links(url(""), url("/download"), url(""));
    List<Anchor> anchors = anchors();
    try (JobLines job = source.store().open(id)) {
      String html =
          pages
              .timeline(job, keys(), anchors, Long.parseLong(from), links)
              .orElseThrow(ApiException::notFound);
      exchange.set("Content-Security-Policy", Pages.contentSecurityPolicy());
      exchange.send(200, Templates.HTML, html.getBytes(UTF_8));
    }
  }

  void journal() throws IOException {
    exchange.download(id, source.store().open(id));
  }

  void report() throws IOException {
    List<Anchor> anchors = anchors();
    try (JobLines job = source.store().open(id)) {
      ReportFile bare = ReportFile.of(job.from(1), keys()).withAnchors(anchors).with(notes());
      ReportFile report = proof(job).map(bare::withProof).orElse(bare);
      exchange.download(FileNames.encode(id) + ".html", Templates.HTML, report.toHtml());
    } catch (FormatException e) {
      String why = PageText.capitalized(String.valueOf(e.getMessage())) + ".";
      exchange.notice(422, new Notice("No report can be made of this job", why));
    }
  }

  void csv() throws IOException {
    CsvDownload.send(exchange, FileNames.encode(id), List.of(source), CallQuery.ALL.job(id));
  }

  private JobNotes notes() throws IOException {
    JobNotes erased = JobNotes.NONE.withErasures(visit.records().erasures(source, id));
    return source.keys().map(erased::withRevocations).orElse(erased);
  }

  /** A damaged job or ledger has no proof. The report and the audit show the damage. */
  private Optional<TlogProof> proof(JobLines job) throws IOException {
    try {
      return LedgerExport.proof(
          source.store(), StoredLines.receipt(id, job.at(1)), StoredLines.receipt(id, job.last()));
    } catch (FormatException | LedgerException damaged) {
      return Optional.empty();
    }
  }

  private List<VerifyingKey> keys() {
    return source.keys().map(Trust::keys).orElse(List.of());
  }

  /** Damaged anchors must not cost the reader the job, whose page then says that it has none. */
  private List<Anchor> anchors() throws IOException {
    try {
      return AnchorLog.of(source.store(), id).read();
    } catch (FormatException damaged) {
      return List.of();
    }
  }

  private URI url(String suffix) {
    return URI.create(visit.links().job(source, id) + suffix);
  }

  private static String named(String segment) {
    return FileNames.decode(segment).orElseThrow(ApiException::notFound);
  }
}
