package dev.aer1.journal;

import static dev.aer1.journal.Fixture.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.FaultyStore.Fault;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.write.Probe;
import dev.aer1.verify.Signer;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class HealthTest {
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);

  @Test
  @Tag("soak")
  void answersWhileTheStoreHangsAndComesBackByItself() throws Exception {
    try (Journal journal = fixture.journal()) {
      synchronized (store) {
        assertThat(journal.health().problem()).contains(Reason.STORE_FAILED);
      }
      Threads.await(() -> journal.health().canRecord());
    }
  }

  @Test
  @Tag("soak")
  void comesBackThoughEarlierTrialsNeverEnd() throws Exception {
    CompletableFuture<Void> testIsOver = new CompletableFuture<>();
    AtomicInteger trials = new AtomicInteger();
    Probe probe =
        new Probe(
            "signer",
            () -> {
              if (trials.incrementAndGet() <= 4) {
                testIsOver.join();
              }
            });
    try {
      Threads.await(() -> probe.works().join());
      assertThat(trials).hasValue(5);
    } finally {
      testIsOver.complete(null);
    }
  }

  @Test
  void noticesASealedSignerThoughNoCallIsMade() throws Exception {
    AtomicBoolean sealed = new AtomicBoolean();
    Signer vault =
        new Signer() {
          @Override
          public VerifyingKey publicKey() {
            return fixture.identity.key().publicKey();
          }

          @Override
          public byte[] sign(byte[] message) {
            if (sealed.get()) {
              throw new IllegalStateException("sealed");
            }
            return fixture.identity.key().sign(message);
          }
        };
    try (Journal journal = fixture.builder().identity(vault, fixture.identity.secret()).build()) {
      sealed.set(true);
      assertThat(journal.health().problem()).contains(Reason.SIGNER_FAILED);
      sealed.set(false);
      Threads.await(() -> journal.health().canRecord());
    }
  }

  @Test
  void countsResultsUntilTheyAreWritten() throws Exception {
    try (Journal journal = fixture.journal()) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.job("job"));
      tools.call(WRITE, 1, () -> store.fault = Fault.BEFORE_WRITING);
      assertThat(journal.health().resultsWaiting()).isEqualTo(1);
      store.fault = Fault.NONE;
      Threads.await(() -> journal.health().resultsWaiting() == 0);
      assertThat(fixture.story("job")).endsWith("refund succeeded");
    }
  }

  @Test
  void reportsALaggingWitnessAndCanStillRecord() {
    Witnessing absent =
        ledger ->
            new Witnessing.Running() {
              @Override
              public Witnessing.Status status() {
                return new Witnessing.Status(
                    Duration.ofDays(1), List.of("witness.example is down"));
              }

              @Override
              public void close() {}
            };
    try (Journal journal = fixture.builder().witnesses(absent).build()) {
      Health health = journal.health();
      assertThat(health.canRecord()).isTrue();
      assertThat(health.witnessLag()).contains(Duration.ofDays(1));
      assertThat(health.toString()).doesNotContain("example");
    }
  }

  @Test
  void leavesNoJobInAFolderAndNoticesOneThatCannotBeWritten(@TempDir Path folder) throws Exception {
    Journal journal = new Fixture(JournalStore.files(folder)).journal();
    assertThat(journal.health().canRecord()).isTrue();
    assertThat(journal.store().jobIds()).isEmpty();
    assertThat(folder.resolve(".state")).isEmptyDirectory();
    journal.close();
    assertThat(journal.health().problem()).contains(Reason.JOB_CLOSED);

    JournalStore blocked = JournalStore.files(Files.createFile(folder.resolve("file")));
    assertThatThrownBy(blocked::probe).isInstanceOf(IOException.class);
  }
}
