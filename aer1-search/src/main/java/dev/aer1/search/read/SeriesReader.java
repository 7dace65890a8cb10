package dev.aer1.search.read;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the calls of a series, which is a job and those that continue it. It goes on from where an
 * earlier reading stopped if the series has only grown since, and else starts again.
 */
public final class SeriesReader {
  /** Takes what is read. A call that is told again has got a further line. */
  public interface Listener {
    void call(CallRef call) throws IOException;

    /** Hears that all is read anew, so that what was told before no longer holds. */
    default void restart() throws IOException {}

    /** Tells whether it wants {@link #checkpoint} to be called now. */
    default boolean isFull() {
      return false;
    }

    /** Takes a place from which a later reading could go on. All before it has been told. */
    default void checkpoint(Progress progress) throws IOException {}
  }

  /** Carries a listener's failure past the handling of a job that cannot be read. */
  private static final class ListenerFailure extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    ListenerFailure(IOException cause) {
      super(cause);
    }
  }

  private final CallLoader loader;
  private final JournalStore store;
  private final Listener listener;
  private final List<Bookmark> jobs;
  private final Pairing pairing;

  private SeriesReader(CallLoader loader, Progress from, Listener listener) {
    this.loader = loader;
    this.store = loader.store();
    this.listener = listener;
    this.jobs = new ArrayList<>(from.jobs());
    this.pairing = new Pairing(loader, from.waiting());
  }

  /** Groups jobs by their series. All are named as files. */
  public static NavigableMap<String, List<String>> bySeries(Collection<String> jobIds) {
    NavigableMap<String, List<String>> series = new TreeMap<>();
    for (String jobId : jobIds) {
      addTo(series, FileNames.encode(jobId));
    }
    return series;
  }

  /** Adds a job's name to those of its series. */
  public static void addTo(Map<String, List<String>> series, String job) {
    series.computeIfAbsent(JobIds.first(job), none -> new ArrayList<>(1)).add(job);
  }

  /**
   * Tells of the calls that are new or have changed, and returns how far it came.
   *
   * @param changed the names of the series' jobs that may have come, gone or changed
   */
  public static Progress read(
      CallLoader loader, Progress from, Collection<String> changed, Listener listener)
      throws IOException {
    try {
      Set<String> all = from.jobNames();
      all.addAll(changed);
      SeriesReader reader = new SeriesReader(loader, from, listener);
      if (!reader.extend(changed)) {
        listener.restart();
        reader = new SeriesReader(loader, Progress.NONE, listener);
        reader.extend(all);
      }
      reader.keepEmptyFiles(all);
      return reader.progress();
    } catch (ListenerFailure e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Tells whether a job still has the last line that was read of it, erased or not. */
  public static boolean stillHas(CallLoader loader, Bookmark job) throws IOException {
    Call line = job.seq() == 0 ? null : loader.line(new LineRef(job.job(), job.seq()));
    return line != null && TextHash.of(line.receipt().id()) == job.last();
  }

  /** Returns false if the series has changed otherwise than at its end. */
  private boolean extend(Collection<String> names) throws IOException {
    Set<String> changed = new TreeSet<>(names);
    jobs.stream().filter(job -> job.size() == 0).forEach(job -> changed.add(job.job()));
    jobs.removeIf(job -> job.size() == 0);
    int known = jobs.size();
    for (int i = 0; i < known; i++) {
      Bookmark job = jobs.get(i);
      boolean due = changed.remove(job.job()) || !job.isSettled();
      if (due && !readOn(i, i == known - 1 || job.size() == Bookmark.PART)) {
        return false;
      }
    }
    List<String> added = new ArrayList<>(changed);
    if (known + added.size() > 1 && !added.isEmpty()) {
      // The last known job is sorted along, to see that no new one belongs before it.
      String last = known == 0 ? null : jobs.get(known - 1).job();
      added = JobOrder.of(loader, last, changed);
      if (last != null && (added.isEmpty() || !added.remove(0).equals(last))) {
        return false;
      }
    }
    added.forEach(job -> jobs.add(Bookmark.before(job)));
    for (int i = known; i < jobs.size(); i++) {
      readOn(i, true);
    }
    jobs.removeIf(job -> job.size() == 0);
    return true;
  }

  /**
   * Returns false if the job no longer begins with what was read, or has grown where it may not.
   */
  private boolean readOn(int index, boolean mayGrow) throws IOException {
    Bookmark from = jobs.get(index);
    String jobId = LineRef.idOf(from.job());
    Path file = store instanceof FileStore files ? files.file(jobId) : null;
    long before = file == null ? Bookmark.UNSURE : Bookmark.stampOf(file);
    if (before != Bookmark.UNSURE && before == from.stamp()) {
      return true;
    }
    try (JobLines job = loader.open(from.job())) {
      long stamp = stampOf(job, file, before);
      if (job.size() < from.size() || (job.size() > Math.max(0, from.size()) && !mayGrow)) {
        return false;
      } else if (job.size() == from.size() && from.stamp() != Bookmark.UNSURE) {
        return stamp == from.stamp() || stamp == Bookmark.UNSURE;
      }
      boolean begun = from.size() > 0 || from.seq() > 0;
      LineReader lines =
          new LineReader(
              from.size() > 0
                  ? job.lastBytes(job.size() - from.size() + 1)
                  : job.from(Math.max(1, from.seq())));
      if (begun) {
        LineReader.Line last = lines.next();
        if (last == null
            || hashOf(loader.parse(from.job(), jobId, last.bytes()), last) != from.last()) {
          return false;
        }
      }
      readLines(index, jobId, lines);
      Bookmark end = jobs.get(index);
      jobs.set(
          index,
          new Bookmark(
              end.job(), stamp, job.size(), end.seq(), end.last(), end.closed(), end.damage()));
    } catch (IOException e) {
      loader.requireStoreWorks(jobId, e);
      loader.damaged().putIfAbsent(jobId, "cannot be read: " + e.getMessage());
      Bookmark end = jobs.get(index);
      jobs.set(
          index,
          new Bookmark(
              end.job(),
              Bookmark.UNSURE,
              Bookmark.PART,
              end.seq(),
              end.last(),
              false,
              end.damage()));
    }
    return true;
  }

  /**
   * A file's stamp is unsure if it changed meanwhile, or has an end that readers do not see yet.
   */
  private static long stampOf(JobLines job, @Nullable Path file, long before) throws IOException {
    if (file == null) {
      return (job.version().checksum() * 1_000_003 + job.version().end()) * 1_000_003 + job.size();
    }
    return Bookmark.stampOf(file, job.size()) == before ? before : Bookmark.UNSURE;
  }

  /** A file without a whole line can get one while its folder stays the same, so it is watched. */
  private void keepEmptyFiles(Set<String> names) {
    jobs.forEach(job -> names.remove(job.job()));
    for (String job : names) {
      if (store instanceof FileStore files && Files.exists(files.file(LineRef.idOf(job)))) {
        jobs.add(Bookmark.before(job));
      }
    }
  }

  private void readLines(int index, String jobId, LineReader lines) throws IOException {
    for (LineReader.Line next = lines.next(); next != null; next = lines.next()) {
      Bookmark at = jobs.get(index);
      Call line = loader.parse(at.job(), jobId, next.bytes());
      long seq = line == null ? at.seq() : line.seq().orElseThrow();
      boolean sound =
          line != null && seq == at.seq() + 1 && (line.isWithheld() || line.payload().size() > 0);
      boolean closed = at.closed() || (line != null && line.receipt().link().orElseThrow().close());
      long damage = at.damage() > 0 || sound ? at.damage() : at.seq() + 1;
      jobs.set(
          index,
          new Bookmark(
              at.job(), Bookmark.UNSURE, Bookmark.PART, seq, hashOf(line, next), closed, damage));
      if (line != null && !line.isJournalEntry()) {
        tell(new LineRef(at.job(), seq), line);
      }
    }
  }

  private void tell(LineRef place, Call line) {
    try {
      CallRef done = pairing.take(place, line);
      if (done != null) {
        listener.call(done);
      }
      if (listener.isFull()) {
        listener.checkpoint(progress());
      }
    } catch (IOException e) {
      throw new ListenerFailure(e);
    }
  }

  private Progress progress() throws IOException {
    for (CallRef waiting : pairing.drainChanged()) {
      listener.call(waiting);
    }
    return new Progress(List.copyOf(jobs), pairing.waiting());
  }

  private static long hashOf(@Nullable Call line, LineReader.Line raw) {
    return line == null ? Arrays.hashCode(raw.bytes()) : TextHash.of(line.receipt().id());
  }
}
