package dev.aer1.search.index;

import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.Progress;
import org.jspecify.annotations.Nullable;

/**
 * How far a series has been indexed.
 *
 * @param text its {@link Progress}, or nothing if its row is to be deleted
 */
record SeriesRow(String series, int status, String text) {
  /** All its jobs are closed and sound. */
  static final int SETTLED = 0;

  static final int OPEN = 1;

  /** A job is damaged, or was not read to its end. */
  static final int DOUBTFUL = 2;

  /** The database has dropped its calls, because lines were erased or deleted. */
  static final int FORGOTTEN = 3;

  static SeriesRow of(String series, Progress progress) {
    int status = SETTLED;
    for (Bookmark job : progress.jobs()) {
      boolean doubtful = job.damage() > 0 || job.stamp() == Bookmark.UNSURE;
      status = Math.max(status, doubtful ? DOUBTFUL : job.closed() ? SETTLED : OPEN);
    }
    return new SeriesRow(series, status, progress.jobs().isEmpty() ? "" : progress.text());
  }

  /** No row at all is the same as one that is to be deleted. */
  boolean isSameAs(@Nullable SeriesRow other) {
    return other == null ? text.isEmpty() : status == other.status && text.equals(other.text);
  }

  Progress progress() throws Index.DamagedException {
    try {
      return Progress.parse(text);
    } catch (IllegalArgumentException e) {
      throw new Index.DamagedException(e);
    }
  }
}
