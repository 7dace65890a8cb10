package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.client.internal.Follower.Result;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import okhttp3.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FollowerTest {
  private static final Duration SOON = Duration.ofMillis(10);
  private static final Duration NEVER = Duration.ofHours(1);

  private final JournalStore store = JournalStore.memory();
  private final BlockingQueue<String> worked = new LinkedBlockingQueue<>();

  private void write(String id) throws IOException {
    try (JobLines job = store.open(id)) {
      store.append(id, job.version(), List.of("{}\n".getBytes(UTF_8)));
    }
  }

  private Follower follow(Duration interval, Duration retry, Follower.Work work) {
    return new Follower(store, "test", work, interval, retry, new WorkerThread());
  }

  private Result done(String id, boolean pending, boolean openToo) {
    worked.add(id);
    return Result.DONE;
  }

  private static void close(Follower follower) {
    follower.finish();
    follower.stop(System.nanoTime() + NEVER.toNanos());
  }

  private List<String> runOnce() {
    worked.clear();
    close(follow(NEVER, NEVER, this::done));
    return List.copyOf(worked);
  }

  @Test
  void aRestartGoesOnAtTheCursor() throws IOException {
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 450; i++) {
      ids.add("job-" + i);
      write("job-" + i);
    }
    assertThat(runOnce()).isEqualTo(ids);
    assertThat(runOnce()).isEmpty();
    write("job-7");
    assertThat(runOnce()).containsExactly("job-7");
  }

  @Test
  void aJobThatKeepsFailingHoldsUpNoOtherAndOutlastsARestart() throws Exception {
    write("failing");
    write("throwing");
    write("before");
    Follower follower =
        follow(
            SOON,
            NEVER,
            (id, pending, openToo) ->
                switch (id) {
                  case "failing" -> Result.FAILED;
                  case "throwing" -> throw new IllegalStateException("a bug");
                  default -> done(id, pending, openToo);
                });
    assertThat(worked.take()).isEqualTo("before");
    write("after");
    assertThat(worked.take()).isEqualTo("after");
    close(follower);

    assertThat(runOnce()).contains("failing", "throwing");
    assertThat(runOnce()).isEmpty();
  }

  @Test
  void theCursorPassesAJobThatIsPending() throws IOException {
    write("parked");
    write("done");
    close(
        follow(
            NEVER, NEVER, (id, pending, open) -> id.equals("done") ? Result.DONE : Result.PARKED));

    assertThat(runOnce()).containsExactly("parked");
  }

  @Test
  void anOpenJobThatWaitsForTheIntervalOutlastsACrash() throws Exception {
    write("first");
    Follower follower =
        follow(
            NEVER,
            SOON,
            (id, pending, openToo) -> {
              worked.add(id + " " + openToo);
              return openToo ? Result.DONE : Result.DEFERRED;
            });
    assertThat(worked.take()).isEqualTo("first true");
    for (String id : List.of("open", "later")) {
      write(id);
      assertThat(worked.take()).isEqualTo(id + " false");
    }
    follower.stop(System.nanoTime());

    assertThat(runOnce()).containsExactly("open", "later");
  }

  @Test
  void stoppingEndsTheThreadAndTheCallThatItIsIn() throws Exception {
    write("job");
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (ServerSocket silent =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      Request request =
          new Request.Builder().url("http://127.0.0.1:" + silent.getLocalPort()).build();
      Follower follower =
          follow(
              NEVER,
              NEVER,
              (id, pending, openToo) -> {
                threads.add(Thread.currentThread());
                try {
                  Http.client(NEVER).build().newCall(request).execute().close();
                  return Result.DONE;
                } catch (IOException e) {
                  return Result.FAILED;
                }
              });
      try (Socket call = silent.accept()) {
        assertThat(call.getInputStream().read()).isEqualTo('G');
        follower.stop(System.nanoTime());
        threads.iterator().next().join();
      }
    }
    assertThat(runOnce()).containsExactly("job");
  }

  @Test
  void followersShareAThreadUntilTheLastStops() throws Exception {
    WorkerThread shared = new WorkerThread();
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Follower.Work work =
        (id, pending, openToo) -> {
          threads.add(Thread.currentThread());
          return done(id, pending, openToo);
        };
    Follower first = new Follower(store, "first", work, SOON, SOON, shared);
    Follower second = new Follower(store, "second", work, SOON, SOON, shared);
    write("a");
    close(first);
    write("b");
    close(second);

    assertThat(worked).containsExactlyInAnyOrder("a", "a", "b");
    assertThat(threads).hasSize(1);
    threads.iterator().next().join();
  }
}
