package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.client.Aer1Client;
import dev.aer1.client.ClientException;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.client.Fetched;
import dev.aer1.client.JobState;
import dev.aer1.client.LogEntry;
import dev.aer1.client.Publish;
import dev.aer1.client.Publisher;
import dev.aer1.client.Remote;
import dev.aer1.client.RemoteJob;
import dev.aer1.client.ToolAnswer;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.server.Tokens;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Expected;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client library against the real server, which this module is the first to have together. */
class ClientTest extends AtAServer {
  private final BlockingQueue<Exception> failures = new LinkedBlockingQueue<>();

  private static ClientException refusal(ThrowingCallable request) {
    return (ClientException)
        assertThatThrownBy(request).isInstanceOf(ClientException.class).actual();
  }

  private Publisher.Builder publisher() {
    return client
        .publisher(local, Publish.WHOLE)
        .every(Duration.ofMillis(20))
        .closeTimeout(Duration.ofMinutes(1))
        .onFailure((job, failure) -> failures.add(failure));
  }

  private Journal journal(Publisher publisher) throws IOException {
    return Journal.builder()
        .store(local)
        .identity(Identity.read(desk.folder.resolve("acme.key")))
        .issuer("acme")
        .listener(publisher)
        .build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"refund-4711", "a/b c+d;e?f%2F#é😀"})
  void aJobIsPublishedAsItGrowsAndComesBackByteForByte(String id) throws IOException {
    RemoteJob remote = client.job(id);
    try (Journal journal = desk.journal();
        Job job = journal.job(id)) {
      call(job, "small");
      assertThat(remote.publish(local, Publish.WHOLE).entries()).isEqualTo(2);
      for (int i = 0; i < 3; i++) {
        call(job, "lorem ipsum ".repeat(50_000));
      }
    }
    JobState state = remote.publish(local, Publish.WHOLE);
    assertThat(state.closed()).isTrue();
    assertThat(remote.publish(local, Publish.WHOLE)).isEqualTo(state);
    assertThat(client.jobs()).containsExactly(state);
    Path copy = desk.folder.resolve("copy");
    assertThat(remote.journal().save(copy, trusting).isVerified()).isTrue();
    assertThat(copy)
        .hasSameBinaryContentAs(JournalStore.files(desk.folder.resolve("jobs")).file(id));
    String page = remote.makePublic().publicUrl().get();
    assertThat(Remote.at(page).verify(trusting).isVerified()).isTrue();
    assertThat(Remote.at(page + "/entries/2").verify(trusting).isVerified()).isTrue();
    assertThat(client.journal(id).verify(trusting).isVerified()).isTrue();
  }

  @Test
  void ourReceiptPagePassesTheSixChecksAndItsKeyIsNotTrustedForBeingThere() throws IOException {
    desk.sampleJob();
    client.job("sample").publish(local, Publish.WHOLE);
    Remote page = client.page(receiptId("sample", 4));
    assertThat(refusal(() -> page.verify(trusting)).reason()).isEqualTo(Reason.NOT_FOUND);
    client.job("sample").makePublic();
    Fetched fetched = page.verify(trusting);
    assertThat(fetched.isVerified()).as(fetched.toString()).isTrue();
    assertThat(fetched.checks())
        .filteredOn(check -> check.check().startsWith("page_"))
        .hasSize(6)
        .allMatch(check -> check.outcome() == CheckOutcome.VERIFIED);
    assertThat(page.untrustedKeys()).hasSize(1);
    assertThat(page.verify(Verifier.keyless()).verdict()).isEqualTo(Verdict.INTACT);
    assertThat(page.verify(Verifier.trusting(SERVER.key().publicKey())).verdict())
        .isEqualTo(Verdict.FAILED);
  }

  @Test
  void payloadsThatAreAlreadyPublishedCannotPassForWithheld() throws IOException {
    desk.sampleJob();
    RemoteJob remote = client.job("sample");
    remote.publish(local, Publish.WHOLE);
    assertThat(refusal(() -> remote.publish(local, Publish.WITHOUT_PAYLOADS)).code())
        .contains("payload_published");
    remote.unpublish();
    remote.publish(local, Publish.WITHOUT_PAYLOADS);
    Path copy = desk.folder.resolve("copy");
    assertThat(remote.journal().save(copy, trusting).verdict()).isEqualTo(Verdict.INTACT);
    assertThat(Files.readString(copy)).hasLineCount(8).doesNotContain("canonical_bytes");
  }

  @Test
  void aRewrittenOrShortenedJobIsAForkAndNotDone() throws IOException {
    Path file = Path.of(desk.sampleJob());
    client.job("sample").publish(local, Publish.WHOLE);
    Files.writeString(file, Files.readAllLines(file).get(0) + "\n");
    assertThat(refusal(() -> client.job("sample").publish(local, Publish.WHOLE)).code())
        .contains("fork");
    desk.forget("sample");
    desk.sampleJob();
    assertThat(refusal(() -> client.job("sample").publish(local, Publish.WHOLE)).code())
        .contains("fork");
  }

  @Test
  void aJobSavedWithABomCrlfAndBlankLinesIsPublishedAlike() throws IOException {
    Path file = Path.of(desk.sampleJob());
    List<String> lines = Files.readAllLines(file);
    for (int count : new int[] {1, 3, 8}) {
      Files.writeString(
          file, "\uFEFF" + String.join("\r\n\r\n", lines.subList(0, count)) + "\r\n\r\n");
      assertThat(client.job("sample").publish(local, Publish.WHOLE).entries()).isEqualTo(count);
    }
    assertThat(client.job("sample").journal().verify(trusting).isVerified()).isTrue();
  }

  @Test
  void aWrongTokenAndAnotherKeysJobAreRefusedByName() throws IOException {
    desk.sampleJob();
    assertThat(refusal(() -> client("guess").job("sample").publish(local, Publish.WHOLE)).reason())
        .isEqualTo(Reason.UNAUTHORIZED);
    Aer1Client rival =
        client(Tokens.in(served).create("rival", Trust.of(SERVER.key().publicKey())));
    assertThat(refusal(() -> rival.job("sample").publish(local, Publish.WHOLE)).code())
        .contains("verification_failed");
  }

  @Test
  void aReportIsSignedOnceAndItsJobCloses() throws IOException {
    Verifier servers = Verifier.trusting(SERVER.key().publicKey());
    LogEntry entry =
        LogEntry.of("logged", "refund", "agent")
            .outcome(Outcome.SUCCEEDED)
            .executor("billing")
            .times(Instant.EPOCH, Instant.ofEpochSecond(2))
            .committingTo(4711, new byte[16])
            .publicMetadata("env", "test")
            .key("call-1");
    ToolAnswer answer = client.log(entry);
    Fetched receipt =
        answer.verifyReceipt(
            servers.expecting(Expected.job("logged").andOutcome(Outcome.SUCCEEDED)));
    assertThat(receipt.isVerified()).as(receipt.toString()).isTrue();
    assertThat(client.log(entry).receiptId()).isEqualTo(answer.receiptId());
    assertThat(refusal(() -> client.log(entry.outcome(Outcome.FAILED))).code())
        .contains("idempotency_conflict");
    client.closeJob("logged");
    client.closeJob("logged");
    assertThat(refusal(() -> client.log(entry.key("call-2"))).code()).contains("job_closed");
    assertThat(client.job("logged").journal().verify(servers).isVerified()).isTrue();
  }

  @Test
  void thePublisherFollowsAJobThroughAnOutage() throws Exception {
    try (Publisher publisher = publisher().start();
        Journal journal = journal(publisher);
        Job job = journal.job("live")) {
      call(job, "before");
      awaitEntries("live", 2);
      int port = server.port();
      server.close();
      call(job, "during");
      assertThat(failures.take()).isInstanceOf(ClientException.class);
      assertThat(publisher.lag()).isPositive();
      server = serve(port);
      awaitEntries("live", 3);
      Threads.await(() -> publisher.lag().isZero());
    }
    assertThat(client.job("live").journal().verify(trusting).isVerified()).isTrue();
  }

  @Test
  void aRestartSendsWhatIsLeftButNotWhatWasUnpublishedOrIsNotAdmitted() throws Exception {
    desk.sampleJob();
    publisher().start().close();
    client.job("sample").unpublish();
    int port = server.port();
    server.close();
    try (Publisher publisher = publisher().start();
        Journal journal = journal(publisher)) {
      for (String id : List.of("missed", "internal")) {
        try (Job job = journal.job(id)) {
          call(job, "unsent");
        }
      }
    }
    server = serve(port);
    Files.writeString(Path.of(desk.job("damaged")), "{}\n");
    failures.clear();
    local = JournalStore.files(desk.folder.resolve("jobs"));
    publisher().only(job -> !job.id().equals("internal")).start().close();
    assertThat(client.jobs()).map(JobState::jobId).containsExactly("missed");
    assertThat(client.job("missed").journal().verify(trusting).isVerified()).isTrue();
    assertThat(failures)
        .hasSize(2)
        .anyMatch(failure -> failure.getMessage().contains("unpublished"));
  }

  @Test
  void aRestartAsksTheServerNothingAboutJobsThatHaveNotChanged() throws Exception {
    desk.sampleJob();
    publisher().start().close();
    server.close();
    publisher().start().close();
    assertThat(failures).isEmpty();
  }

  @Test
  void aWiderFilterSendsWhatANarrowerOneLeftOut() throws Exception {
    try (Journal journal = desk.journal()) {
      for (String id : List.of("a", "b", "c")) {
        call(journal.job(id), "first");
      }
      publisher().only(job -> job.id().equals("a")).start().close();
      call(journal.job("a"), "second");
    }
    publisher().only(job -> false).start().close();
    assertThat(client.jobs()).map(JobState::entries).containsExactly(2L);
    publisher().only(job -> !job.id().equals("c")).start().close();
    assertThat(client.jobs()).map(JobState::entries).containsExactly(3L, 2L);
    publisher().start().close();
    assertThat(client.jobs()).map(JobState::jobId).containsExactly("a", "b", "c");
  }

  @Test
  void aJobThatAnEarlierReleaseNotedAsPublishedIsNotBroughtBack() throws Exception {
    desk.sampleJob();
    String table =
        "published-" + Http.fingerprint(server.baseUrl().resolve("/api/jobs").toString());
    Files.createDirectories(desk.folder.resolve("jobs/.areas/" + table + ".d"));
    desk.write("jobs/.areas/" + table + ".d/sample.jsonl", "{\"published\":true}\n");
    publisher().start().close();
    assertThat(client.jobs()).isEmpty();
  }

  @Test
  void thePublisherSendsWhatOtherWritersAdd() throws Exception {
    Publisher publisher = publisher().start();
    desk.sampleJob();
    awaitEntries("sample", 8);
    publisher.close();
    assertThat(client.job("sample").journal().verify(trusting).isVerified()).isTrue();
  }

  @Test
  void aPublisherThatIsStuckDelaysNoCall() throws Exception {
    CountDownLatch stuck = new CountDownLatch(1);
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    try (Publisher publisher =
            publisher()
                .only(
                    job -> {
                      stuck.countDown();
                      return released.join();
                    })
                .start();
        Journal journal = journal(publisher)) {
      try (Job job = journal.job("busy")) {
        call(job, "first");
        stuck.await();
        IntStream.range(0, 20).forEach(i -> call(job, "more"));
      }
      released.complete(true);
    }
    assertThat(client.job("busy").state().get().entries()).isEqualTo(23);
  }
}
