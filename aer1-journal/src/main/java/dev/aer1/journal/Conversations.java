package dev.aer1.journal;

import dev.aer1.journal.threads.DaemonPool;
import dev.aer1.journal.write.Leases;
import dev.aer1.journal.write.Listeners;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gives each of a server's conversations its own job, and closes the jobs that fall idle.
 *
 * <pre>{@code
 * Conversations conversations = Conversations.of(journal);
 * ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(conversations.job(chatId));
 * }</pre>
 *
 * <p>Idleness is judged from the store, so any instance closes a job that a dead one left open, and
 * none closes a job that another is writing or has a call in flight in. Only jobs that were written
 * through a {@code Conversations} of the same issuer are ever closed. Closing loses nothing: a
 * later call goes to a job that names the closed one and its root hash.
 *
 * <p>No file or connection stays open, and memory does not grow with the count of conversations.
 * Thread-safe. Make one for a journal, which closes it at the latest.
 *
 * <p>Each open job has a lease in the store, which is renewed while the job is used or has a call
 * in flight. A sweep closes a job as {@code idle} once its lease has run out and its last line is
 * older than the idle time. The first sweep runs within ten seconds of the start. The id of a
 * conversation's job begins with {@code c-}, and that of a request's with {@code r-}.
 *
 * <p>A journal remembers the 1,024 jobs that it used last, those with a call in flight or a write
 * to retry, and the open ones that {@code Journal.start} began. It remembers any other only while
 * you refer to it. A job that it has forgotten carries on from the store, and closes with {@code
 * held_from_start: false}.
 */
public final class Conversations implements AutoCloseable {
  /** The idle time of {@link #of(Journal)}: 30 minutes. */
  public static final Duration DEFAULT_IDLE_TIME = Duration.ofMinutes(30);

  private static final long FIRST_SWEEP_MILLIS = 10_000;

  private final Journal journal;
  private final Leases leases;
  private final ReentrantLock sweeping = new ReentrantLock();

  // A thread for each chore, so that a long sweep does not hold up the renewals.
  private final DaemonPool timer = new DaemonPool("aer1-conversations", 2);

  private Conversations(Journal journal, Duration idleTime) {
    this.journal = journal;
    this.leases = new Leases(journal.settings(), idleTime);
  }

  /** Starts to serve conversations, with the {@link #DEFAULT_IDLE_TIME}. */
  public static Conversations of(Journal journal) {
    return of(journal, DEFAULT_IDLE_TIME);
  }

  /**
   * Starts to serve conversations. A job is closed when it has not been used for the idle time,
   * which is checked four times in that span. The instances' clocks must agree to well within it.
   *
   * @throws IllegalArgumentException if the idle time is under a second
   */
  public static Conversations of(Journal journal, Duration idleTime) {
    if (idleTime.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new IllegalArgumentException("the idle time is under a second: " + idleTime);
    }
    Conversations conversations = new Conversations(journal, idleTime);
    conversations.repeat(conversations::renewLeases, "Calls in flight could not be made known");
    conversations.repeat(conversations::sweep, "Idle jobs could not be closed");
    journal.closeFirst(conversations);
    return conversations;
  }

  /**
   * Returns the job of a conversation, which starts with its first call. Ask again for each
   * request: this does not touch the store. Close the job only when the conversation is known to be
   * over.
   *
   * @throws IllegalArgumentException if the id is blank, since unrelated callers would share it
   */
  public Job job(String conversationId) {
    return job(conversationId, "", Map.of());
  }

  /** As {@link #job(String)}, with the goal and labels of each job that has to start. */
  public Job job(String conversationId, String goal, Map<String, String> labels) {
    return journal.conversation(conversationId, goal, labels).under(leases);
  }

  /**
   * Returns a new job for a request that belongs to no conversation. Close it when the request
   * ends; else it is closed when it is idle, or with the journal. Without a call it leaves nothing
   * behind.
   */
  public Job newRequest() {
    return newRequest("", Map.of());
  }

  /** As {@link #newRequest()}, with the job's goal and labels. */
  public Job newRequest(String goal, Map<String, String> labels) {
    return journal.request(goal, labels).under(leases);
  }

  /**
   * Closes the jobs that are idle now, as a timer does anyway. The work depends on the count of
   * open jobs alone. A job that cannot be closed is logged, and tried again by the next sweep.
   *
   * @throws IOException if the open jobs cannot be listed
   */
  public void sweep() throws IOException {
    sweeping.lock();
    try {
      each(leases.jobIds(), this::closeIfIdle, "idle jobs could not be closed");
    } finally {
      sweeping.unlock();
    }
  }

  /** Stops sweeping. Conversations stay open, for other instances or the next start. */
  @Override
  public void close() {
    timer.stop(journal.settings().closeTimeout());
  }

  /** Tells the other instances which jobs are in use here although nothing is being written. */
  void renewLeases() {
    List<String> busy = journal.held().stream().filter(Job::needsLease).map(Job::id).toList();
    each(busy, leases::renew, "jobs with calls in flight could not be kept open");
  }

  private void closeIfIdle(String jobId) throws IOException {
    leases.sweep(jobId, before -> journal.handleOf(jobId).closeIfIdle(jobId, before));
  }

  private interface Step {
    void take(String jobId) throws IOException;
  }

  private void each(List<String> jobIds, Step step, String complaint) {
    int failures = 0;
    Exception last = null;
    for (String jobId : jobIds) {
      if (timer.isShutdown()) {
        break;
      }
      try {
        step.take(jobId);
      } catch (IOException | RuntimeException e) {
        failures++;
        last = e;
      }
    }
    if (last != null) {
      Listeners.warn(failures + " " + complaint, last);
    }
  }

  private interface Chore {
    void run() throws IOException;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
  private void repeat(Chore chore, String complaint) {
    Runnable task =
        () -> {
          try {
            chore.run();
          } catch (IOException | RuntimeException | Error e) {
            Listeners.warn(complaint, e);
          }
        };
    long period = leases.renewalTime().toMillis();
    timer.scheduleWithFixedDelay(
        task, Math.min(period, FIRST_SWEEP_MILLIS), period, TimeUnit.MILLISECONDS);
  }
}
