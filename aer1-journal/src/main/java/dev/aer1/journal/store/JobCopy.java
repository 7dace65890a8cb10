package dev.aer1.journal.store;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Limits;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies one job and its anchors. Lines are compared and written as the verifier reads them: with
 * no byte-order mark, blank line or white space around them.
 */
final class JobCopy {
  /** Something that the destination cannot be given. */
  static final class Conflict extends IOException {
    private static final long serialVersionUID = 1;

    Conflict(String message) {
      super(message);
    }
  }

  private static final int BATCH_BYTES = 1 << 20;

  /** An append finds another version if it has set a torn line aside, or met another writer. */
  private static final int ATTEMPTS = 5;

  private final JournalStore from;
  private final JournalStore to;
  private final String id;
  private long lines;
  private long anchors;
  private boolean keepsErased;

  JobCopy(JournalStore from, JournalStore to, String id) {
    this.from = from;
    this.to = to;
    this.id = id;
  }

  static List<ChainEnd> closedEnds(JournalStore store, String id) throws IOException {
    return store.catalog().closed(JobIds.first(id)).stream()
        .filter(end -> end.jobId().equals(id))
        .toList();
  }

  long lines() {
    return lines;
  }

  long anchors() {
    return anchors;
  }

  /** Tells whether the destination has a payload that the source has erased. */
  boolean keepsErased() {
    return keepsErased;
  }

  void run(boolean mayStart) throws IOException {
    // Anchors are read before the job and written after it, so the job has all that they cover.
    List<byte[]> proofs;
    try (JobLines log = from.anchors().open(id)) {
      proofs = all(log);
    }
    try (JobLines source = from.open(id)) {
      // The last round adds nothing, and so is the check of what the others added.
      for (int round = 0; !source.isEmpty() && extend(source, mayStart); round++) {
        requireAttempt(round);
      }
      for (int round = 0; !proofs.isEmpty() && addAnchors(proofs, source.isEmpty()); round++) {
        requireAttempt(round);
      }
    }
  }

  private static void requireAttempt(int round) throws Conflict {
    if (round == ATTEMPTS) {
      throw new Conflict("the destination does not read back what it was given");
    }
  }

  /** Says what is amiss with the job in the source, as far as its ends show. */
  List<String> faults() throws IOException {
    List<String> faults = new ArrayList<>();
    Path file = from instanceof FileStore folder ? folder.file(id) : null;
    long size = file != null && Files.exists(file) ? Files.size(file) : 0;
    try (JobLines source = from.open(id)) {
      if (size > source.size() || source.fragment().length > 0) {
        faults.add("what follows its last whole line stays in the source");
      }
      if (source.last().length > 0) {
        JobSummary.of(id, source.at(1), source.last());
      }
    } catch (RecordingException damaged) {
      faults.add("its first or last line is no receipt of this job");
    }
    return faults;
  }

  /** Appends the lines that the destination lacks, and tells whether it lacked any. */
  private boolean extend(JobLines source, boolean mayStart) throws IOException {
    LineReader ours = new LineReader(source.from(1));
    Optional<Version> version;
    try (JobLines destination = to.open(id)) {
      if (destination.isEmpty() && !closedEnds(to, id).isEmpty()) {
        throw new Conflict("the destination had a closed job of that id, which was taken away");
      } else if (destination.isEmpty() && !mayStart) {
        throw new Conflict("left out, as the state that goes with it is in conflict");
      }
      version = Optional.of(destination.version());
      LineReader theirs = new LineReader(destination.from(1));
      long position = 1;
      for (byte[] kept = next(theirs); kept != null; kept = next(theirs), position++) {
        byte[] line = next(ours);
        if (line == null) {
          return false; // The job has gone on in the destination.
        } else if (!isSameLine(line, kept)) {
          throw new Conflict("the destination has another line " + position + ", which it keeps");
        }
        keepsErased |= line.length < kept.length;
      }
    }
    List<byte[]> batch = batch(ours);
    boolean lacked = !batch.isEmpty();
    for (; !batch.isEmpty() && version.isPresent(); batch = batch(ours)) {
      version = to.append(id, version.get(), batch);
      lines += version.isPresent() ? batch.size() : 0;
    }
    return lacked;
  }

  /** Anchors form no chain, so each side may have its own. Tells whether any were lacking. */
  private boolean addAnchors(List<byte[]> proofs, boolean jobIsGone) throws IOException {
    try (JobLines log = to.anchors().open(id)) {
      Set<ByteBuffer> kept = new HashSet<>();
      all(log).forEach(line -> kept.add(ByteBuffer.wrap(line)));
      List<byte[]> missing =
          proofs.stream().filter(line -> !kept.contains(ByteBuffer.wrap(line))).toList();
      if (missing.isEmpty()) {
        return false;
      } else if (jobIsGone && mayBeAnotherJob()) {
        throw new Conflict("its anchors are left out, as they may be of another job of that id");
      }
      anchors += to.anchors().append(id, log.version(), missing).isPresent() ? missing.size() : 0;
      return true;
    }
  }

  /** Tells whether the destination has a job of this id that is not known to be the source's. */
  boolean meetsAnotherJob() throws IOException {
    try (JobLines source = from.open(id);
        JobLines destination = to.open(id)) {
      return source.isEmpty()
          ? mayBeAnotherJob()
          : !destination.isEmpty()
              && !isSameLine(
                  next(new LineReader(source.from(1))), next(new LineReader(destination.from(1))));
    }
  }

  /** A line stays the same line when its payload is erased on one side. */
  private static boolean isSameLine(byte @Nullable [] one, byte @Nullable [] other) {
    try {
      return Arrays.equals(one, other)
          || (one != null
              && other != null
              && (Arrays.equals(one, StoredLines.withheld(other))
                  || Arrays.equals(other, StoredLines.withheld(one))));
    } catch (FormatException noReceipt) {
      return false;
    }
  }

  private boolean mayBeAnotherJob() throws IOException {
    try (JobLines job = to.open(id)) {
      return !job.isEmpty()
          && Catalog.closedBy(id, List.of(job.last()))
              .filter(closedEnds(from, id)::contains)
              .isEmpty();
    }
  }

  private static List<byte[]> all(JobLines log) throws IOException {
    List<byte[]> all = new ArrayList<>();
    LineReader lines = new LineReader(log.from(1));
    for (byte[] line = next(lines); line != null; line = next(lines)) {
      all.add(line);
    }
    return all;
  }

  private static List<byte[]> batch(LineReader lines) throws IOException {
    List<byte[]> batch = new ArrayList<>();
    for (long size = 0; size < BATCH_BYTES; ) {
      byte[] line = next(lines);
      if (line == null) {
        break;
      }
      batch.add(line);
      size += line.length;
    }
    return batch;
  }

  /** Returns the next line with an LF, or null at the end. */
  private static byte @Nullable [] next(LineReader lines) throws IOException {
    LineReader.Line line = lines.next();
    if (line == null) {
      return null;
    }
    byte[] bytes = line.bytes();
    if (bytes.length > Limits.RECORD_BYTES) {
      throw new Conflict("line " + line.number() + " is longer than a receipt can be");
    }
    for (byte b : bytes) {
      if (b == 0) {
        throw new Conflict("line " + line.number() + " has a NUL: it is damaged, or is not UTF-8");
      }
    }
    byte[] ended = Arrays.copyOf(bytes, bytes.length + 1);
    ended[bytes.length] = '\n';
    return ended;
  }
}
