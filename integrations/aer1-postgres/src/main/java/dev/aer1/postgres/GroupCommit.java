package dev.aer1.postgres;

import dev.aer1.postgres.Write.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;

/**
 * Lets concurrent writes share a commit. Thread-safe.
 *
 * <p>Writes that arrive while a batch is under way form the next one. More batches run at once only
 * if one is slow or full. No batch waits for a job that a peer is writing: that write comes back
 * busy, and its caller sends it again. If a batch is rolled back, each of its writes goes on alone.
 */
final class GroupCommit {
  /** Each write takes an advisory lock, and PostgreSQL plans for 64 locks to a transaction. */
  private static final int MOST_WRITES = 56;

  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_BATCHES = 4;
  private static final Duration SLOW = Duration.ofMillis(10);
  private static final long LONGEST_PAUSE_MILLIS = 100;

  /** The SQLSTATEs of a lock that was not had. */
  private static final Pattern LOCKED = Pattern.compile(Sql.LOCK_NOT_AVAILABLE + "|40P01");

  /** Those of a value that was refused. After any other failure, the batch may have committed. */
  private static final Pattern REFUSED = Pattern.compile("(22|23|54)...");

  /** Those that show that the server has ended the batch, so that it cannot arrive later. */
  private static final Pattern ANSWERED = Pattern.compile("([2-4P].|5[3-5])...");

  private final Database database;

  /** The stamps of batches that got no answer. The next batch keeps them from landing later. */
  private final Set<Long> lost = ConcurrentHashMap.newKeySet();

  private final ReentrantLock lock = new ReentrantLock();
  private final Queue<Entry> waiting = new ArrayDeque<>();
  private int batches;

  /** Whether a worker has been asked to take a batch, and has not yet done so. */
  private boolean gathering;

  private Deadline slowAt = Deadline.after(SLOW);

  private static final class Entry {
    final Write write;
    final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

    /** That of its batch, or 0 while nothing has been sent. */
    volatile long stamp;

    Entry(Write write) {
      this.write = write;
    }
  }

  GroupCommit(Database database) {
    this.database = database;
  }

  /** Returns the stamp of the batch that made the write durable, or nothing after a conflict. */
  OptionalLong write(Write write) throws IOException {
    database.awaitMigration();
    Deadline deadline = Deadline.after(database.lockTimeout());
    boolean alone = false;
    for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      Entry entry = new Entry(write);
      Outcome outcome = send(entry, alone);
      switch (outcome) {
        case DONE -> {
          return OptionalLong.of(entry.stamp);
        }
        case CONFLICT -> {
          return OptionalLong.empty();
        }
        case BUSY, ROLLED_BACK -> {
          if (deadline.hasPassed() && (alone || outcome == Outcome.BUSY)) {
            throw Sql.lockedTooLong(null);
          }
          alone |= outcome == Outcome.ROLLED_BACK;
          Deadline.after(Duration.ofMillis(pause)).sleep();
        }
        case SERVER_ONLY ->
            throw new IOException(
                "a server's role needs GRANT DELETE ON "
                    + database.schema().name()
                    + ".server_job");
        case OWNER_ONLY ->
            throw new IOException("only the owner of the tables may delete or change this");
        case ERASER_ONLY ->
            throw new IOException(
                "only the owner of the tables may erase or delete this, or a role with GRANT DELETE ON "
                    + database.schema().name()
                    + ".erasable_job");
      }
    }
  }

  private Outcome send(Entry entry, boolean alone) throws IOException {
    if (alone) {
      database.workers().execute(() -> commit(List.of(entry)));
    } else {
      locked(() -> waiting.add(entry));
      startIfDue();
    }
    try {
      database.watchdog().await(entry.outcome, this::startIfDue);
    } catch (IOException noAnswer) {
      // In this order, either the write is never sent or its batch is known to be in doubt.
      entry.outcome.completeExceptionally(noAnswer);
      if (entry.stamp != 0) {
        lost.add(entry.stamp);
      }
      locked(() -> waiting.remove(entry));
    }
    return Deadline.resultOf(entry.outcome);
  }

  /** Has a worker take a batch, if one is due. */
  private void startIfDue() {
    lock.lock();
    try {
      boolean due = batches == 0 || waiting.size() >= MOST_WRITES || slowAt.hasPassed();
      if (due && !gathering && !waiting.isEmpty() && batches < MOST_BATCHES) {
        batches++;
        gathering = true;
        database.workers().execute(this::commitWaiting);
      }
    } finally {
      lock.unlock();
    }
  }

  private void commitWaiting() {
    try {
      commit(take());
    } finally {
      locked(() -> batches--);
      startIfDue();
    }
  }

  private List<Entry> take() {
    List<Entry> batch = new ArrayList<>();
    Set<List<String>> targets = new HashSet<>();
    lock.lock();
    try {
      long bytes = 0;
      Iterator<Entry> next = waiting.iterator();
      while (next.hasNext() && batch.size() < MOST_WRITES && bytes < MOST_BYTES) {
        Entry entry = next.next();
        if (targets.add(entry.write.target())) {
          next.remove();
          batch.add(entry);
          bytes += entry.write.size();
        }
      }
      return batch;
    } finally {
      gathering = false;
      slowAt = Deadline.after(SLOW);
      lock.unlock();
    }
  }

  private void locked(Runnable step) {
    lock.lock();
    try {
      step.run();
    } finally {
      lock.unlock();
    }
  }

  private void commit(List<Entry> batch) {
    long stamp = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    try {
      Map<List<String>, Outcome> outcomes = database.connected(sql -> commit(batch, stamp, sql));
      batch.forEach(entry -> entry.outcome.complete(outcomes.get(entry.write.target())));
    } catch (IOException | RuntimeException | Error e) {
      boolean locked = LOCKED.matcher(Sql.stateOf(e)).matches();
      boolean rolledBack = locked || REFUSED.matcher(Sql.stateOf(e)).matches();
      if (batch.get(0).stamp != 0 && !ANSWERED.matcher(Sql.stateOf(e)).matches()) {
        lost.add(stamp);
      }
      for (Entry entry : batch) {
        if (locked || (rolledBack && batch.size() > 1)) {
          entry.outcome.complete(Outcome.ROLLED_BACK);
        } else {
          entry.outcome.completeExceptionally(e);
        }
      }
    }
  }

  private Map<List<String>, Outcome> commit(List<Entry> batch, long stamp, Sql sql)
      throws IOException {
    List<Write> writes = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      entry.stamp = stamp;
      if (!entry.outcome.isDone()) {
        writes.add(entry.write);
      }
    }
    if (writes.isEmpty()) {
      return Map.of();
    }
    List<Long> abandoned = List.copyOf(lost);
    long[] stamps = abandoned.stream().mapToLong(Long::longValue).toArray();
    Map<List<String>, Outcome> outcomes = new WriteStatement(writes, stamp, stamps).commit(sql);
    abandoned.forEach(lost::remove);
    return outcomes;
  }
}
