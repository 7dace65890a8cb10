package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.client.Aer1Client;
import dev.aer1.client.anchor.Anchorer;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Report;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an application does with each library. Each method throws unless all goes well. */
public final class Uses {
  public record Order(double total, LocalDate placed, Optional<String> note) {}

  public interface Payments {
    String refund(Order order);
  }

  public static void record() throws Exception {
    Journal journal = recorded(Journal.builder());
    Report report = Verifier.trusting(journal.publicKey()).verify(journal.read("job"));
    check(report.verdict() == Verdict.VERIFIED, report);
    try (Stream<Call> calls = Calls.read(journal.read("job"))) {
      Call refund = calls.filter(call -> !call.isJournalEntry()).findFirst().orElseThrow();
      String inputs = refund.inputs().toString();
      check(refund.marks().isEmpty() && inputs.matches(".*2027-01-04.*"), refund.payload());
    }
  }

  public static void verifier() {
    Verifier.keyless();
  }

  public static void anchorer() {
    Anchorer.builder().authority("http://127.0.0.1/never-asked").build();
  }

  public static void timestamp() throws Exception {
    Authority authority = new Authority();
    try (Server server = new Server("application/timestamp-reply", authority::reply)) {
      Anchorer anchorer = Anchorer.builder().authority(server.url()).build();
      Report report = anchored(anchorer, List.of(authority.certificate));
      check(report.anchors().get(0).outcome() == CheckOutcome.VERIFIED, report.anchors());
    }
  }

  /** The server is no relay, so the event is signed, kept and checked, but not published. */
  public static void relay() throws Exception {
    try (Server server = new Server("text/plain", request -> new byte[0])) {
      Anchorer anchorer = Anchorer.builder().relay(server.url().replace("http", "ws")).build();
      Report report = anchored(anchorer, List.of());
      check(report.anchors().toString().contains("signature and digest hold"), report.anchors());
    }
  }

  public static void callServer() throws Exception {
    byte[] events = "data: {\"id\":1,\"result\":{\"said\":\"pong\"}}\n\n".getBytes(UTF_8);
    try (Server server = new Server("text/event-stream", request -> events)) {
      JsonObject result =
          Aer1Client.builder(server.url()).build().call("ping", JsonObject.EMPTY).result();
      check(result.string("said").equals(Optional.of("pong")), result);
    }
  }

  private static Report anchored(Anchorer anchorer, List<X509Certificate> roots) throws Exception {
    Journal journal = recorded(Journal.builder().anchoring(anchorer));
    Verifier verifier =
        Verifier.trusting(journal.publicKey())
            .withAnchors(AnchorLog.of(journal.store(), "job").read());
    return (roots.isEmpty() ? verifier : verifier.withAuthorities(roots))
        .verify(journal.read("job"));
  }

  private static Journal recorded(Journal.Builder builder) throws Exception {
    builder.store(JournalStore.files(Files.createTempDirectory(Path.of("target"), "receipts")));
    builder.identity(new Identity(SigningKey.generate(), IssuerSecret.generate()));
    try (Journal journal = builder.build();
        Job job = journal.job("job")) {
      ReceiptingToolWrapper.of(job)
          .proxy(Payments.class, order -> "refunded")
          .refund(new Order(12.5, LocalDate.of(2027, 1, 4), Optional.of("late")));
      return journal;
    }
  }

  private static void check(boolean holds, Object evidence) {
    if (!holds) {
      throw new AssertionError(evidence);
    }
  }
}
