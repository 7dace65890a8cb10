package dev.aer1.server.console;

import dev.aer1.server.http.Capacity;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** The console's routes. Each passes the gate first, and none changes a record. */
final class ConsoleRoutes {
  private interface View {
    void show(Exchange exchange, Visit visit) throws IOException;
  }

  private interface JobView {
    void show(JobPages job) throws IOException;
  }

  private final Gate gate;

  /** Readers get only some of the threads, and cannot crowd out a server's writers. */
  private final Capacity readers = new Capacity(32, Duration.ZERO);

  /** For answers whose memory or time grows with a job or with the store. */
  private final Capacity timelines = new Capacity(4, Duration.ofSeconds(10));

  private final Capacity tables = new Capacity(2, Duration.ofSeconds(10));
  private final Capacity reports = new Capacity(1, Duration.ofSeconds(10));

  ConsoleRoutes(Gate gate) {
    this.gate = gate;
  }

  void addTo(Router router) {
    add(router, "GET", "", (e, visit) -> new Views(e, visit).overview());
    add(router, "GET", "/jobs", (e, visit) -> new Views(e, visit).jobs());
    add(router, "GET", "/calls", (e, visit) -> new Views(e, visit).calls());
    add(router, "GET", "/calls.csv", (e, visit) -> tables.using(1, new Views(e, visit)::csv));
    add(router, "GET", "/audit", (e, visit) -> new Views(e, visit).audit());
    add(router, "POST", "/audit", (e, visit) -> new Views(e, visit).auditAgain());
    add(router, "GET", "/audit/verdict", (e, visit) -> new Views(e, visit).verdict());
    addForJob(router, "", job -> timelines.using(1, job::timeline));
    addForJob(router, "/download", JobPages::journal);
    addForJob(router, "/report", job -> reports.using(1, job::report));
    addForJob(router, "/calls.csv", job -> tables.using(1, job::csv));
  }

  private void addForJob(Router router, String path, JobView view) {
    View found =
        (exchange, visit) -> {
          Optional<JobPages> job = JobPages.find(exchange, visit);
          if (job.isPresent()) {
            view.show(job.get());
          } else {
            new Views(exchange, visit).noSuchJob();
          }
        };
    add(router, "GET", "/jobs/{job}" + path, found);
    add(router, "GET", "/areas/{area}/jobs/{job}" + path, found);
  }

  private void add(Router router, String method, String path, View view) {
    router.add(
        method,
        gate.pattern() + path,
        exchange -> {
          Optional<Visit> visit = gate.admit(exchange);
          if (visit.isPresent()) {
            readers.using(1, () -> view.show(exchange, visit.get()));
          }
        });
  }
}
