package dev.aer1.server.console;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.model.FormatException;
import dev.aer1.model.display.Wording;
import dev.aer1.server.html.RecordedHtml;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists jobs from the catalog, with the outcomes of their calls. */
final class JobList {
  private record Row(Source source, JobSummary job) {
    JobQuery.Key place() {
      return JobQuery.Key.of(job);
    }
  }

  private final Visit visit;

  JobList(Visit visit) {
    this.visit = visit;
  }

  Model page(ListFilter filter, int limit) throws IOException {
    Listing<Row> listing = new Listing<>(visit.links(), limit, comparing(Row::place));
    for (Source source : visit.records().sources()) {
      // One more than is shown tells whether there are older ones.
      Catalog.Page page = source.store().catalog().jobs(filter.jobs(limit + 1));
      List<Row> rows = page.jobs().stream().map(job -> new Row(source, job)).toList();
      listing.add(source, rows, false, page.unreadable());
    }
    List<Model> jobs = new ArrayList<>();
    for (Row row : listing.rows()) {
      jobs.add(describe(row.source, row.job));
    }
    return listing
        .notes(filter, last -> ListFilter.placeOf(last.place()), visit.links()::jobs)
        .with("jobs", jobs);
  }

  private Model describe(Source source, JobSummary job) throws IOException {
    String labels =
        job.labels().entrySet().stream()
            .map(label -> label.getKey() + ": " + label.getValue())
            .collect(joining(" · "));
    String id = job.goal().isBlank() ? "" : job.id();
    String details = id + (id.isEmpty() || labels.isEmpty() ? "" : " · ") + labels;
    return outcomes(source, job)
        .with("url", visit.links().job(source, job.id()))
        .with("time", PageText.time(job.startedAt()))
        .with("goal", RecordedHtml.of(PageText.heading(job.goal(), job.id())))
        .with("labels", RecordedHtml.of(PageText.cut(details)))
        .with("closed", job.closed());
  }

  private Model outcomes(Source source, JobSummary job) throws IOException {
    Optional<Map<ShownOutcome, Long>> counts;
    try {
      counts = visit.records().outcomes.of(source, job.id());
    } catch (FormatException damaged) {
      return new Model().with("fault", "Part of this job cannot be read");
    }
    if (counts.isEmpty() || counts.get().isEmpty()) {
      String entries = Wording.count(job.entries(), "entry", "entries");
      return new Model().with("remark", counts.isEmpty() ? entries + ", not counted" : "No calls");
    }
    return new Model()
        .with(
            "endings",
            counts.get().entrySet().stream()
                .map(
                    count ->
                        new Model()
                            .with("ending", count.getKey().word())
                            .with("text", count.getKey().counted(count.getValue())))
                .toList());
  }
}
