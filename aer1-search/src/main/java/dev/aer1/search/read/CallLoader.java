package dev.aer1.search.read;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads calls by their places, and keeps the lines that it met last. Not thread-safe. */
public final class CallLoader {
  private static final long CACHE_BYTES = 2 << 20;
  private static final int BLOCK_BYTES = 256 << 10;
  private static final int SHORT_JOB_BYTES = 64 << 10;

  private record Cached(Call line, int bytes) {}

  private final JournalStore store;
  private final ReadAhead jobs;
  private final Map<LineRef, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, String> damaged = new TreeMap<>();
  private long cachedBytes;

  /** The lines of one short job that were read on the way to another, by their positions. */
  private final Map<LineRef, byte[]> passed = new HashMap<>();

  public CallLoader(JournalStore store) {
    this.store = store;
    this.jobs = new ReadAhead(store);
  }

  /** Takes the names of the jobs that will be read next, in that order. */
  public void expect(Stream<String> names) {
    jobs.expect(names);
  }

  /** Returns nothing if one of the call's lines is no longer there. */
  public Optional<StoredCall> load(CallRef ref) throws IOException {
    List<Call> lines = new ArrayList<>();
    for (LineRef place : ref.lines()) {
      Call line = line(place);
      if (line == null || line.isJournalEntry()) {
        return Optional.empty();
      }
      lines.add(line);
    }
    Call opening = line(new LineRef(ref.first().job(), 1));
    boolean opens = opening != null && opening.isJournalEntry();
    JsonObject inputs =
        opens ? requireNonNull(opening).payload().object(Members.INPUTS) : JsonObject.EMPTY;
    return Optional.of(new StoredCall(ref, lines, inputs));
  }

  /**
   * As {@link #load}, for a caller that would never ask again: it fails if the job cannot be read.
   */
  public Optional<StoredCall> loadOrFail(CallRef ref) throws IOException {
    int before = damaged.size();
    Optional<StoredCall> call = load(ref);
    if (damaged.size() > before) {
      throw new IOException("a job could not be read again: " + damaged);
    }
    return call;
  }

  /** Returns the jobs that were found damaged, by id, each with the reason. */
  public Map<String, String> damaged() {
    return damaged;
  }

  JournalStore store() {
    return store;
  }

  JobLines open(String job) throws IOException {
    return jobs.open(job);
  }

  /** Returns the line if it is a receipt of the job, and remembers it. */
  @Nullable Call parse(String job, String jobId, byte[] bytes) {
    Call line;
    try {
      line = Call.of(StoredLines.receipt(jobId, bytes));
    } catch (FormatException noReceipt) {
      return null;
    }
    Cached before =
        cache.put(new LineRef(job, line.seq().orElseThrow()), new Cached(line, bytes.length));
    cachedBytes += bytes.length - (before == null ? 0 : before.bytes());
    for (Iterator<Cached> oldest = cache.values().iterator();
        cachedBytes > CACHE_BYTES && cache.size() > 1; ) {
      cachedBytes -= oldest.next().bytes();
      oldest.remove();
    }
    return line;
  }

  /** Tells a job that cannot be read from a store that has failed, which ends the search. */
  void requireStoreWorks(String jobId, IOException failure) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw failure;
    } else if (!(store instanceof FileStore)) {
      store.open(jobId).close();
    }
  }

  @Nullable Call line(LineRef place) throws IOException {
    Cached cached = cache.get(place);
    if (cached != null) {
      return cached.line();
    }
    String jobId = LineRef.idOf(place.job());
    byte[] bytes = passed.remove(place);
    Call atHand = bytes == null ? null : parse(place.job(), jobId, bytes);
    if (atHand != null && atHand.seq().orElseThrow() == place.seq()) {
      return atHand;
    }
    try (JobLines job = open(place.job())) {
      Call line =
          job.size() <= SHORT_JOB_BYTES ? inShort(job, jobId, place) : near(job, jobId, place);
      // In a damaged job, a line need not lie at its position.
      return line != null || place.seq() == 1
          ? line
          : firstIn(new LineReader(job.from(1)), Long.MAX_VALUE, jobId, place);
    } catch (IOException e) {
      requireStoreWorks(jobId, e);
      damaged.putIfAbsent(jobId, "cannot be read: " + e.getMessage());
      return null;
    }
  }

  /** Parsing takes longer than reading, so it is put off for the lines before this one. */
  private @Nullable Call inShort(JobLines job, String jobId, LineRef place) throws IOException {
    passed.clear();
    LineReader lines = new LineReader(job.from(1));
    for (long position = 1; position < place.seq(); position++) {
      LineReader.Line next = lines.next();
      if (next == null) {
        return null;
      }
      passed.put(new LineRef(place.job(), position), next.bytes());
    }
    return firstIn(lines, 1, jobId, place);
  }

  /** Calls are asked for newest first, so the lines before this one are likely to be next. */
  private @Nullable Call near(JobLines job, String jobId, LineRef place) throws IOException {
    long before = 0;
    for (long next = 1; next <= 4 && before == 0; next++) {
      Cached neighbour = cache.get(new LineRef(place.job(), place.seq() + next));
      before = neighbour == null ? 0 : BLOCK_BYTES / neighbour.bytes();
    }
    long from = Math.max(1, place.seq() - before);
    return firstIn(new LineReader(job.from(from)), place.seq() - from + 1, jobId, place);
  }

  private @Nullable Call firstIn(LineReader lines, long most, String jobId, LineRef place)
      throws IOException {
    for (long i = 0; i < most; i++) {
      LineReader.Line next = lines.next();
      if (next == null) {
        break;
      }
      Call line = parse(place.job(), jobId, next.bytes());
      if (line != null && line.seq().orElseThrow() == place.seq()) {
        // A start's result is most often the next line.
        LineReader.Line following = StoredCall.isStart(line) ? lines.next() : null;
        if (following != null) {
          parse(place.job(), jobId, following.bytes());
        }
        return line;
      }
    }
    return null;
  }
}
