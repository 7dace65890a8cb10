package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.CONSTANT;
import static dev.aer1.benchmarks.Tenfold.LINEAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.canonical.JsonReader;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.LogEntry;
import dev.aer1.client.Publish;
import dev.aer1.client.Remote;
import dev.aer1.client.RemoteJob;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;

/** The journal server and its pages, over loopback. */
final class ServerRows {
  private static final int USUAL = 2000;

  /** The reading rows share their servers, which last as long as the suite's JVM. */
  private static final Map<Integer, Published> SHARED = new HashMap<>();

  private ServerRows() {}

  /** A public job on a server of its own, and the id of the receipt in its middle. */
  private record Published(Site site, RemoteJob job, String link, int receipts, String receiptId) {}

  private interface Request {
    Object to(Published published, Issuer issuer) throws IOException;
  }

  static List<Row> rows() {
    return List.of(
        Tenfold.row(
            "server/publish", "Publish a job", 500, "receipts", LINEAR, ServerRows::publish),
        Tenfold.row(
            "server/extend",
            "Record and publish a call",
            USUAL,
            "receipts before",
            CONSTANT,
            ServerRows::extend),
        Tenfold.row(
            "server/log",
            "Log a call at the server",
            200,
            "receipts before",
            CONSTANT,
            ServerRows::log),
        Tenfold.row("server/jobs", "List a token's jobs", 50, "jobs", LINEAR, ServerRows::jobs),
        reading(
            "receipt",
            "Fetch and verify one receipt of a job",
            CONSTANT,
            (job, issuer) ->
                job.site().client().receipt(job.receiptId()).verify(issuer.verifier())),
        reading(
            "fetch",
            "Fetch and verify a job",
            LINEAR,
            (job, issuer) ->
                Issuer.requireVerified(Remote.at(job.link()).verify(issuer.verifier()).content())),
        reading(
            "verify",
            "The server's own verdict on a job",
            LINEAR,
            (job, issuer) ->
                Web.get(job.site().url() + "/api/journal/" + job.job().id() + "/verify")),
        reading(
            "share",
            "Make a link to a job's middle receipt",
            LINEAR,
            (job, issuer) -> job.job().share(job.receiptId())),
        reading(
            "timeline-page",
            "Serve a timeline's last page",
            CONSTANT,
            (job, issuer) -> Web.get(job.link() + "?from=" + (job.receipts() - 199))),
        reading(
            "receipt-page",
            "Serve the page of a job's middle receipt",
            CONSTANT,
            (job, issuer) -> Web.get(job.link() + "/entries/" + job.receipts() / 2)));
  }

  private static Row reading(String name, String work, Target target, Request request) {
    return Tenfold.row(
        "server/" + name,
        work,
        USUAL,
        "receipts",
        target,
        (bench, size) -> {
          Published published = published(bench.lab, size);
          return bench.repeating(() -> request.to(published, bench.issuer));
        });
  }

  private static Published published(Lab lab, int receipts) throws Exception {
    Published published = SHARED.get(receipts);
    if (published == null) {
      Bench bench = new Bench(lab);
      Site site = Site.start(bench);
      String middle = Files.readAllLines(bench.issuer.closedJob(receipts)).get(receipts / 2);
      RemoteJob job = site.client().job("closed-" + receipts);
      job.publish(JournalStore.files(bench.issuer.jobs()), Publish.WHOLE);
      job.makePublic();
      String id = JsonReader.record(middle.getBytes(UTF_8)).string("id").orElseThrow();
      published = new Published(site, job, job.share().url(), receipts, id);
      SHARED.put(receipts, published);
    }
    return published;
  }

  private static Contender publish(Bench bench, int receipts) throws Exception {
    JournalStore local = JournalStore.memory();
    RemoteJob job =
        Site.start(bench).client().job(Bench.copy(bench.issuer.closedJob(receipts), local));
    return () -> {
      double nanos = Contender.once(() -> job.publish(local, Publish.WHOLE)).turn();
      job.unpublish();
      return nanos;
    };
  }

  private static Contender extend(Bench bench, int receipts) throws Exception {
    JournalStore local = JournalStore.memory();
    String id = Bench.copy(bench.issuer.openJob(receipts), local);
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(bench.journal(local).job(id));
    RemoteJob job = Site.start(bench).client().job(id);
    job.publish(local, Publish.WHOLE);
    return bench.lab.loop(
        Bench.calls(1),
        call -> {
          call.through(tools);
          return job.publish(local, Publish.WHOLE);
        });
  }

  private static Contender log(Bench bench, int receipts) throws Exception {
    Aer1Client client = Site.start(bench).client();
    Callable<?> log =
        () -> client.log(LogEntry.of("calls", "search", "agent").key(UUID.randomUUID().toString()));
    for (int i = 0; i < receipts; i++) {
      log.call();
    }
    return bench.repeating(log);
  }

  private static Contender jobs(Bench bench, int count) throws IOException {
    Aer1Client client = Site.start(bench).client();
    JournalStore local = JournalStore.files(bench.issuer.folderOfJobs(count));
    for (String id : local.jobIds()) {
      client.job(id).publish(local, Publish.WHOLE);
    }
    return bench.repeating(client::jobs);
  }
}
