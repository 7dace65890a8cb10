package dev.aer1.adapter.internal;

import dev.aer1.journal.Job;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RequestMetadata;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One request to an agent, from the user's message to the answer. If it belongs to no conversation
 * it has a job of its own, which the last to release it closes: a request that is cancelled while a
 * tool runs thus neither waits for the tool nor parts with its result. Thread-safe.
 */
public final class Turn {
  private final Supplier<Job> jobs;
  private final boolean ownsJob;
  private final @Nullable String conversation;
  private final RequestMetadata metadata;
  private @Nullable Job own;
  private int holders;

  Turn(
      Supplier<Job> jobs,
      boolean ownsJob,
      @Nullable String conversation,
      RequestMetadata metadata) {
    this.jobs = jobs;
    this.ownsJob = ownsJob;
    this.conversation = conversation;
    this.metadata = metadata;
  }

  /** Keeps the job open until a matching {@link #release}. */
  public synchronized Turn hold() {
    holders++;
    return this;
  }

  /** Lets go. This may write to the store, and never throws for its failure. */
  public void release() {
    Job finished = takeIfLast();
    if (finished == null) {
      return;
    }
    try {
      finished.close();
    } catch (RecordingException e) {
      LoggerFactory.getLogger(Turn.class).warn("A request's job could not be closed yet", e);
    }
  }

  /** Holds the turn while some work is done. */
  public <T extends @Nullable Object> T holding(Supplier<T> work) {
    hold();
    try {
      return work.get();
    } finally {
      release();
    }
  }

  @Nullable String conversation() {
    return conversation;
  }

  RequestMetadata metadata() {
    return metadata;
  }

  synchronized Job job() {
    if (!ownsJob) {
      return jobs.get();
    }
    if (own == null) {
      own = jobs.get();
    }
    return own;
  }

  private synchronized @Nullable Job takeIfLast() {
    if (--holders > 0) {
      return null;
    }
    Job finished = own;
    own = null;
    return finished;
  }
}
