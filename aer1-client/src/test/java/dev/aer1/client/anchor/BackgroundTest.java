package dev.aer1.client.anchor;

import static dev.aer1.client.anchor.LoopbackRelay.Manner.ACCEPTS;
import static dev.aer1.client.anchor.LoopbackRelay.Manner.DOWN;
import static dev.aer1.client.anchor.LoopbackRelay.Manner.REFUSES;
import static dev.aer1.client.anchor.LoopbackRelay.Manner.STALLS;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Report;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.anchor.NostrEvents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class BackgroundTest extends WithAJob {
  private static final Duration SOON = Duration.ofMillis(20);

  private static Anchor.Subject subjectOf(JsonObject event) {
    return NostrEvents.subject(event.string("content").get());
  }

  @Test
  void aJobIsAnchoredWhenItClosesAndAnOpenOneIsNot() throws IOException {
    LoopbackRelay relay = relay(ACCEPTS);
    try (Journal journal = journal().anchoring(anchorer(relay).build()).build();
        Job job = journal.job(JOB)) {
      call(job);
      call(journal.job("open"));
    }
    assertThat(relay.offered).map(BackgroundTest::subjectOf).containsExactly(whole());
    assertThat(nostr().status()).isEqualTo(Anchor.Status.PUBLISHED);
  }

  @Test
  void aLongJobIsAnchoredAtTheIntervalAndEveryAnchorHolds() throws Exception {
    LoopbackRelay relay = relay(ACCEPTS);
    try (Journal journal = journal().anchoring(anchorer(relay).every(SOON).build()).build();
        Job job = journal.job(JOB)) {
      for (int calls = 1; calls <= 3; calls++) {
        call(job);
        Anchor.Prefix head = whole();
        while (!subjectOf(relay.offered.take()).equals(head)) {}
      }
    }
    Report report =
        verify(verifier -> verifier.withRelays(List.of(NostrRelay.at(relay.url(), PATIENCE))));
    assertThat(report.anchors()).allMatch(anchor -> anchor.outcome() == CheckOutcome.VERIFIED);
    assertThat(report.anchors())
        .map(anchor -> anchor.subject().describe())
        .contains("lines 1 to 3", "lines 1 to 5", "lines 1 to 7", "lines 1 to 8");
  }

  @Test
  void aLinkageErrorIsToldOnceAndNotTriedAgain() throws Exception {
    LoopbackRelay relay = relay(ACCEPTS);
    BlockingQueue<String> failures = new LinkedBlockingQueue<>();
    whole();
    Witness witness = new RelayWitness(NostrRelay.at(relay.url()), List.of(), identity.secret());
    JobAnchoring work =
        new JobAnchoring(
            witness,
            store(),
            Trust.of(identity.key().publicKey()),
            false,
            job -> {
              throw new NoSuchMethodError("gone");
            },
            (job, why) -> failures.add(why));

    assertThat(work.run(JOB, true, true)).isEqualTo(Follower.Result.PARKED);
    assertThat(failures.take()).contains("too old", "NoSuchMethodError");
    assertThat(failures).isEmpty();
  }

  @Test
  void aRelayThatStallsHoldsUpNoCallAndNoOtherRelay() throws Exception {
    LoopbackRelay stalling = relay(STALLS);
    LoopbackRelay good = relay(ACCEPTS);
    // With this timeout, anything that waited for the relay would outlast the test.
    try (Journal journal =
        journal()
            .anchoring(anchorer(stalling, good).timeout(Duration.ofHours(1)).build())
            .build()) {
      for (int i = 0; i < 3; i++) {
        try (Job job = journal.job("job-" + i)) {
          call(job);
        }
        good.offered.take();
        if (i == 0) {
          stalling.offered.take();
        }
      }
      assertThat(good.events).hasSize(3);
      assertThat(stalling.connections()).isOne();
      stalling.manner = DOWN;
      stalling.hangUp();
    }
  }

  @Test
  void closingTheJournalGivesUpOnARelayThatStalls() throws IOException {
    LoopbackRelay stalling = relay(STALLS);
    JournalStore store = JournalStore.memory();
    write(
        journal()
            .store(store)
            .anchoring(anchorer(stalling).timeout(Duration.ofMillis(200)).build()),
        JOB);
    assertThat(JobSummary.read(store, JOB).orElseThrow().closed()).isTrue();
    assertThat(AnchorLog.of(store, JOB).read())
        .allMatch(anchor -> ((Anchor.Nostr) anchor.proof()).status() == Anchor.Status.PENDING);
  }

  @Test
  void aRelayThatRefusedIsTriedAgain() throws Exception {
    LoopbackRelay relay = relay(REFUSES);
    try (Journal journal = journal().anchoring(anchorer(relay).retryAfter(SOON).build()).build()) {
      try (Job job = journal.job(JOB)) {
        call(job);
      }
      assertThat(relay.offered.take()).isEqualTo(relay.offered.take());
      relay.manner = ACCEPTS;
      while (nostr().status() != Anchor.Status.PUBLISHED) {
        Thread.sleep(SOON.toMillis());
      }
    }
    assertThat(relay.events).hasSize(1);
  }

  @Test
  void aRestartFindsOnDiskWhatIsLeftToDoAndDoesItOnce() throws IOException {
    LoopbackRelay relay = relay(DOWN);
    write(journal().anchoring(anchorer(relay).build()), JOB);
    assertThat(nostr().status()).isEqualTo(Anchor.Status.PENDING);
    String pending = nostr().eventId();
    Files.writeString(logFile(), "{\"entry_count\":4,\"ev", APPEND);
    try (Journal journal = journal().anchoring(anchorer(relay).build()).build()) {
      call(journal.job("closed-by-another-process"));
      call(journal.job("damaged"));
    }
    write(journal(), "closed-by-another-process");
    write(
        journal()
            .identity(SigningKey.generate(), IssuerSecret.generate())
            .anchoring(anchorer(relay).build()),
        "another-issuers");
    Files.writeString(folder.resolve("jobs/damaged.jsonl"), "{}\n");

    relay.manner = ACCEPTS;
    for (int restart = 0; restart < 2; restart++) {
      journal().anchoring(anchorer(relay).build()).build().close();
      assertThat(relay.offered).hasSize(2);
    }
    assertThat(relay.events).containsKey(pending);
    assertThat(nostr().status()).isEqualTo(Anchor.Status.PUBLISHED);
  }

  @Test
  void aJobThatWasNotWrittenForThisWitnessIsNeverSentToIt() throws IOException {
    LoopbackRelay relay = relay(ACCEPTS);
    write(journal(), "written-without-anchoring");
    write(journal().anchoring(anchorer(relay(DOWN)).build()), "meant-for-another-relay");
    write(journal().anchoring(anchorer(relay).every(SOON).build()), JOB);
    journal().anchoring(anchorer(relay).build()).build().close();

    assertThat(relay.offered).map(BackgroundTest::subjectOf).last().isEqualTo(whole());
    assertThat(relay.events).hasSameSizeAs(log().read());
    assertThat(AnchorLog.of(store(), "written-without-anchoring").read()).isEmpty();
  }

  @Test
  void aJobThatOthersWriteMeanwhileIsSentOnlyIfItWasMarkedForThisWitness() throws Exception {
    LoopbackRelay relay = relay(ACCEPTS);
    try (Journal journal = journal().anchoring(anchorer(relay).retryAfter(SOON).build()).build()) {
      call(journal.job(JOB));
      write(journal(), "written-without-anchoring");
      write(journal(), JOB);
      assertThat(subjectOf(relay.offered.take())).isEqualTo(whole());
    }
    assertThat(relay.events).hasSize(1);
  }

  @Test
  void aJobThatAnEarlierReleaseNotedAsDueIsAnchored() throws IOException {
    LoopbackRelay relay = relay(ACCEPTS);
    Anchor.Prefix end = whole();
    String table = "anchors-due-" + Http.fingerprint(NostrRelay.at(relay.url()).name());
    Path notes = Files.createDirectories(folder.resolve("jobs/.areas/" + table + ".d"));
    Files.writeString(notes.resolve(JOB + ".jsonl"), "{\"due\":true}\n");
    journal().anchoring(anchorer(relay).build()).build().close();

    assertThat(relay.offered).map(BackgroundTest::subjectOf).containsExactly(end);
    assertThat(store().state(table).keys()).isEmpty();
  }

  @Test
  void aLineThatIsNotWholeIsNeverAnchored() throws IOException {
    LoopbackRelay relay = relay(ACCEPTS);
    try (Journal journal = journal().anchoring(anchorer(relay).build()).build()) {
      call(journal.job(JOB));
    }
    Anchor.Prefix durable = whole();
    Files.writeString(
        folder.resolve("jobs/" + JOB + ".jsonl"), "{\"canonical_bytes\":\"ey", APPEND);
    journal().anchoring(anchorer(relay).every(Duration.ofHours(1)).build()).build().close();
    assertThat(relay.offered).map(BackgroundTest::subjectOf).containsExactly(durable);
  }
}
