package dev.aer1.journal;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.journal.write.Leases;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ConversationsTest {
  private static final Duration IDLE = Duration.ofHours(1);
  private static final Duration PAST_IDLE = IDLE.plusSeconds(1);

  private final SettableClock clock = new SettableClock();
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);
  private final List<Conversations> instances = new ArrayList<>();
  private final Journal journal = fixture.builder().clock(clock).build();
  private final Conversations here = serve(journal, IDLE);
  private final Conversations there = serve(fixture.builder().clock(clock).build(), IDLE);

  private Conversations serve(Journal served, Duration idleTime) {
    instances.add(Conversations.of(served, idleTime));
    return instances.get(instances.size() - 1);
  }

  @AfterEach
  void stop() {
    instances.forEach(Conversations::close);
  }

  private String write(Job job) {
    ReceiptingToolWrapper.of(job).call(WRITE, 1, () -> 2);
    return job.id();
  }

  private boolean isClosed(String id) throws IOException {
    return JobSummary.read(store, id).orElseThrow().closed();
  }

  private List<String> leases() throws IOException {
    return new Leases(journal.settings(), IDLE).jobIds();
  }

  @Test
  void givesAConversationOneJobOnEveryInstanceAndEachRequestItsOwn() throws Exception {
    assertThat(write(here.job("alice"))).isEqualTo(write(there.job("alice")));
    List<String> others =
        List.of(write(here.job("bob")), write(here.newRequest()), write(here.newRequest()));

    assertThat(store.jobIds()).hasSize(4).containsAll(others);
    assertThatThrownBy(() -> here.job(" ")).hasMessageContaining("blank");
  }

  @Test
  void closesAJobThatADeadInstanceLeftAndContinuesItLater() throws Exception {
    String id = write(here.job("alice"));
    String request = write(here.newRequest());
    here.close();
    clock.advance(IDLE.minusSeconds(1));
    there.sweep();
    assertThat(isClosed(id)).isFalse();

    clock.advance(Duration.ofSeconds(2));
    there.sweep();
    for (String closed : List.of(id, request)) {
      assertThat(at(fixture.last(closed), "outputs", "reason")).isEqualTo("idle");
      assertThat(fixture.verdict(closed)).isEqualTo(Verdict.VERIFIED);
    }
    assertThat(leases()).isEmpty();

    String next = write(there.job("alice"));
    assertThat(JobSummary.read(store, next).orElseThrow().continues()).contains(id);
    assertThat(leases()).containsExactly(next);
    clock.advance(PAST_IDLE);
    there.sweep();
    assertThat(at(fixture.last(next), "outputs", "held_from_start")).isEqualTo("true");
  }

  @Test
  void countsIdlenessFromTheLastLineEvenWhenTheLeaseHasRunOut() throws Exception {
    String id = write(here.job("alice"));
    clock.advance(Duration.ofMinutes(10));
    write(here.job("alice"));
    clock.advance(Duration.ofMinutes(55));
    there.sweep();

    assertThat(isClosed(id)).isFalse();
    assertThat(leases()).containsExactly(id);
  }

  @Test
  void leavesAJobOpenWhileAnotherInstanceHasALongCallInIt() throws Exception {
    ObservedCall call = here.job("alice").observe(READ, "remote", 1);
    String id = here.job("alice").id();
    for (int quarter = 0; quarter < 12; quarter++) {
      clock.advance(IDLE.dividedBy(4));
      there.sweep();
      here.renewLeases();
    }
    call.end(Ending.succeeded(2));
    assertThat(fixture.story(id)).containsExactly("journal.open", "search succeeded");

    clock.advance(PAST_IDLE);
    here.renewLeases();
    there.sweep();
    assertThat(isClosed(id)).isTrue();
  }

  @Test
  void leavesAJobOpenInWhichAReadOnlyCallHasJustBegun() throws Exception {
    String id = write(here.job("alice"));
    clock.advance(PAST_IDLE);
    here.job("alice").observe(READ, "remote", 1);
    there.sweep();

    assertThat(isClosed(id)).isFalse();
  }

  @Test
  void leavesItsOwnCallInFlightAloneThoughTheLeaseHasRunOut() throws Exception {
    here.job("alice").observe(WRITE, "remote", 1);
    clock.advance(PAST_IDLE);
    here.sweep();

    assertThat(isClosed(here.job("alice").id())).isFalse();
  }

  @Test
  void keepsTheResultOfACallWhoseInstanceStoodStillPastTheIdleTime() throws Exception {
    ObservedCall call = here.job("alice").observe(WRITE, "remote", 1);
    String id = here.job("alice").id();
    clock.advance(PAST_IDLE);
    there.sweep();
    call.end(Ending.succeeded(2));

    String next = here.job("alice").id();
    assertThat(fixture.story(id)).containsExactly("journal.open", "refund start", "journal.close");
    assertThat(fixture.story(next)).containsExactly("journal.open", "refund succeeded");
    assertThat(leases()).containsExactly(next);
  }

  @Test
  void honoursTheLongerIdleTimeOfTheInstanceThatWrote() throws Exception {
    String id = write(here.job("alice"));
    clock.advance(Duration.ofMinutes(30));
    serve(fixture.builder().clock(clock).build(), Duration.ofMinutes(5)).sweep();

    assertThat(isClosed(id)).isFalse();
  }

  @Test
  void neverClosesANamedJobOrAnotherIssuersWhateverItsIdLooksLike() throws Exception {
    Conversations other = serve(fixture.builder().issuer("other").clock(clock).build(), IDLE);
    write(journal.job("nightly"));
    write(journal.job("c-" + "0".repeat(32)));
    write(journal.start("a goal"));
    write(other.job("bob"));
    write(other.job("shared"));
    write(here.job("shared"));
    other.close();
    clock.advance(PAST_IDLE);
    there.sweep();

    assertThat(journal.jobs()).hasSize(5).noneMatch(JobSummary::closed);
    assertThat(leases()).isEmpty();
  }

  @Test
  void touchesNoClosedJobInASweep() throws Exception {
    for (int i = 0; i < 20; i++) {
      write(here.job("chat " + i));
    }
    clock.advance(PAST_IDLE);
    there.sweep();
    store.turns.set(0);
    store.reads.set(0);
    here.sweep();
    there.sweep();

    assertThat(journal.jobs()).hasSize(20).allMatch(JobSummary::closed);
    assertThat(store.turns).hasValue(0);
    assertThat(store.reads).hasValue(0);
  }

  @Test
  void closesTheOtherJobsWhenOneIsDamagedAndTriesAgainAfterAnOutage() throws Exception {
    String damaged = write(here.job("damaged"));
    String sound = write(here.job("sound"));
    StoreContract.append(store, damaged, "{}\n");
    clock.advance(PAST_IDLE);
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    there.sweep();
    store.fault = FaultyStore.Fault.NONE;
    there.sweep();

    assertThat(isClosed(sound)).isTrue();
    assertThat(leases()).containsExactly(damaged);
  }

  @Test
  void leavesNothingOfARequestWithoutCallsOrOfAJobThatNeverBegan() throws Exception {
    here.newRequest().close();
    assertThat(store.turns).hasValue(0);

    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    assertThatThrownBy(() -> write(here.job("alice"))).isInstanceOf(RecordingException.class);
    store.fault = FaultyStore.Fault.NONE;
    clock.advance(PAST_IDLE);
    there.sweep();
    assertThat(store.jobIds()).isEmpty();
    assertThat(leases()).isEmpty();
  }

  @Test
  void closesRequestsAtTheirEndOrAtShutdownAndLeavesConversationsOpen() throws Exception {
    String finished;
    try (Job request = here.newRequest()) {
      finished = write(request);
    }
    String running = write(here.newRequest());
    String conversation = write(here.job("alice"));
    here.close();
    journal.close();

    assertThat(at(fixture.last(finished), "outputs", "reason")).isEqualTo("finished");
    assertThat(at(fixture.last(running), "outputs", "reason")).isEqualTo("shutdown");
    assertThat(leases()).containsExactly(conversation);
    assertThat(isClosed(conversation)).isFalse();
  }

  @Test
  void sweepsAJobThatABackupHasOpenedAgain(@TempDir Path folder) throws Exception {
    Fixture files = new Fixture(JournalStore.files(folder));
    Job first = files.journal().conversation("alice");
    Path file = JournalStore.files(folder).file(write(first));
    byte[] backup = Files.readAllBytes(file);
    first.close();
    Files.write(file, backup);

    Conversations restarted = serve(files.builder().clock(clock).build(), IDLE);
    restarted.job("alice").log(report(1));
    clock.advance(PAST_IDLE);
    restarted.sweep();

    assertThat(at(files.last(first.id()), "outputs", "reason")).isEqualTo("idle");
  }

  @Test
  void leavesNoThreadOnceTheJournalIsClosed() {
    here.close();
    there.close();
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Conversations forgotten = Conversations.of(journal);
    ReceiptingToolWrapper.of(forgotten.job("alice"))
        .call(WRITE, 1, () -> store.fault = FaultyStore.Fault.BEFORE_WRITING);
    store.fault = FaultyStore.Fault.NONE;

    journal.close();

    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread) && thread.getName().startsWith("aer1"))
        .isEmpty();
  }

  @Test
  void sweepsByItself() throws Exception {
    Conversations timed = serve(fixture.journal(), Duration.ofSeconds(1));
    String id = timed.job("alice").log(report(1)).link().orElseThrow().jobId();

    Threads.await(() -> isClosed(id));
    assertThat(fixture.verdict(id)).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void letsGoOfOldHandlesButNotOfOneWithACallInFlight() throws Exception {
    ObservedCall call = here.job("slow").observe(WRITE, "remote", 1);
    String slow = here.job("slow").id();
    String first = write(here.job("first"));
    for (int i = 0; i < HeldJobs.RECENT / 2; i++) {
      journal.job("named " + i).log(report(i));
      journal.conversation("plain " + i).log(report(i));
      here.job("chat " + i).log(report(i));
      here.job("never used " + i);
    }
    Threads.await(
        () -> {
          System.gc();
          return journal.held().size() == HeldJobs.RECENT + 1;
        });
    clock.advance(PAST_IDLE);
    here.sweep();
    call.end(Ending.succeeded(2));

    assertThat(isClosed(first)).isTrue();
    assertThat(fixture.story(slow))
        .containsExactly("journal.open", "refund start", "refund succeeded");
  }

  @Test
  @Tag("soak")
  void servesFiftyThousandConversationsInASmallHeap(@TempDir Path folder) throws Exception {
    ProcessBuilder child = Programs.java(ManyConversations.class, folder.toString());
    child.command().add(1, "-Xmx24m");

    assertThat(Programs.run(child)).isEqualTo(new Programs.Result(0, "", ""));
  }

  static final class ManyConversations {
    private ManyConversations() {}

    public static void main(String[] arguments) throws Exception {
      try (Conversations many =
          Conversations.of(new Fixture(JournalStore.files(Path.of(arguments[0]))).journal())) {
        Threads.run(
            8,
            thread -> {
              for (int i = thread; i < 50_000; i += 8) {
                many.job("chat " + i).log(report(i));
              }
              return null;
            });
      }
    }
  }
}
