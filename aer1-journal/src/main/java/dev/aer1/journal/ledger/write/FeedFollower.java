package dev.aer1.journal.ledger.write;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds in the store's feed the jobs that no writer has entered: those that a crash left out, and
 * those from before the ledger. Not thread-safe.
 */
final class FeedFollower {
  /**
   * A change is looked at this long after it was told. By then its writer has entered it, which
   * spares every other process reading and verifying the job.
   */
  private static final long RIPE = TimeUnit.SECONDS.toNanos(4);

  private static final long ROUND = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int PAGE = 1024;
  private static final int MOST_PAGES = 128;

  /** A job that the store fails to give is tried so often, and then left for an update. */
  private static final int MOST_TRIES = 3;

  // A command spends a moment on old jobs, and more for each job that a crash left out.
  private static final long MOMENT = TimeUnit.MILLISECONDS.toNanos(30);
  private static final long FOR_EACH_LEFT_BEHIND = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long LONGEST = TimeUnit.MILLISECONDS.toNanos(1500);
  private static final int FIRST_PAGE = 16;
  private static final int LAST_PAGE = 256;

  private record Page(Iterator<String> jobIds, String cursor, int tries, List<String> unread) {
    Page(List<String> jobIds, String cursor, int tries) {
      this(jobIds.iterator(), cursor, tries, new ArrayList<>());
    }
  }

  private final JournalStore store;
  private final Deque<Page> held = new ArrayDeque<>();
  private long ripeAt;
  private boolean caughtUp;

  FeedFollower(JournalStore store) {
    this.store = store;
  }

  /** Tells whether the feed had nothing more when it was last read. */
  boolean isCaughtUp() {
    return caughtUp;
  }

  /** Forgets what it has read, since that was not entered. */
  void reset() {
    held.clear();
    caughtUp = false;
  }

  /**
   * Does a part of the work, for a journal that keeps running.
   *
   * @param waiting the jobs that this process will enter anyway
   * @return how far the feed is followed once the round is committed, or null if no further
   */
  @Nullable String step(Round round, Set<String> waiting) throws IOException {
    if (held.isEmpty()) {
      fetch(round.cursor());
    }
    String cursor = null;
    long start = System.nanoTime();
    while (!held.isEmpty() && start - ripeAt >= 0) {
      Page page = held.element();
      if (page.jobIds.hasNext()) {
        if (round.isFull() || System.nanoTime() - start > ROUND) {
          break;
        }
        String jobId = page.jobIds.next();
        if (!waiting.contains(jobId) && !round.look(jobId)) {
          page.unread.add(jobId);
        }
      } else if (page.unread.isEmpty() || page.tries == MOST_TRIES) {
        cursor = held.remove().cursor;
      } else {
        held.addFirst(new Page(page.unread, held.remove().cursor, page.tries + 1));
        break;
      }
    }
    return cursor;
  }

  /**
   * Does what there is time for, as a journal closes, and returns as {@link #step} does.
   *
   * @param lifetime how long the journal has run, in nanoseconds
   */
  @Nullable String finish(Round round, long lifetime) throws IOException {
    reset();
    String cursor = null;
    long start = System.nanoTime();
    for (int most = FIRST_PAGE; ; most = Math.min(2 * most, LAST_PAGE)) {
      String from = cursor == null ? round.cursor() : cursor;
      Catalog.Changes page = store.writes(from, most);
      Set<String> seen = new HashSet<>();
      for (String jobId : page.jobIds()) {
        if (round.isFull() && !seen.isEmpty()) {
          return shorter(round, from, seen);
        }
        round.look(jobId);
        seen.add(jobId);
      }
      cursor = page.jobIds().isEmpty() ? cursor : page.cursor();
      long allowed = MOMENT + lifetime / 10 + FOR_EACH_LEFT_BEHIND * round.leftBehind();
      if (page.jobIds().size() < most / 2
          || round.isFull()
          || System.nanoTime() - start > Math.min(allowed, LONGEST)) {
        return cursor;
      }
    }
  }

  /** Returns the cursor after the first jobs of a page, so that the next command gets further. */
  private String shorter(Round round, String from, Set<String> seen) throws IOException {
    Catalog.Changes page = store.writes(from, seen.size());
    for (String jobId : page.jobIds()) {
      if (!seen.contains(jobId)) {
        round.look(jobId);
      }
    }
    return page.cursor();
  }

  /** Returns the feed's end, for a caller that will then look at every job. */
  String end(String from) throws IOException {
    Catalog.Changes page = store.writes(from, 8 * PAGE);
    while (page.jobIds().size() >= 4 * PAGE) {
      page = store.writes(page.cursor(), 8 * PAGE);
    }
    return page.cursor();
  }

  private void fetch(String from) throws IOException {
    long start = System.nanoTime();
    String cursor = from;
    boolean more = true;
    while (more && held.size() < MOST_PAGES && System.nanoTime() - start < ROUND) {
      Catalog.Changes page = store.writes(cursor, PAGE);
      cursor = page.cursor();
      more = page.jobIds().size() >= PAGE / 2;
      if (!page.jobIds().isEmpty()) {
        held.add(new Page(page.jobIds(), cursor, 1));
      }
    }
    caughtUp = held.isEmpty();
    ripeAt = System.nanoTime() + RIPE;
  }
}
