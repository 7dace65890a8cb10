package dev.aer1.verify.ledger;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.tlog.Hash;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One leaf of a ledger. It can never be erased, so it holds no content, label or job id. Reading
 * one checks only its syntax. Immutable.
 */
public sealed interface LedgerEntry {
  /** The most bytes that an entry has. */
  int MOST_BYTES = 65_535;

  /** Returns when it was entered, by its writer's clock. Only whole milliseconds are kept. */
  Instant time();

  /**
   * Reads a leaf. Members that it does not know are ignored, so hash the bytes and not the result.
   *
   * @throws FormatException if it is no entry
   */
  static LedgerEntry parse(byte[] bytes) {
    if (bytes.length > MOST_BYTES) {
      throw new FormatException("ledger", "an entry is longer than " + MOST_BYTES + " bytes");
    }
    return of(JsonReader.record(bytes));
  }

  /** As {@link #parse}, for a leaf that is parsed already. */
  static LedgerEntry of(JsonObject json) {
    return EntryJson.read(json);
  }

  /** Returns the entry's members. */
  default JsonObject toJson() {
    return EntryJson.write(this);
  }

  /** Returns the leaf. */
  default byte[] toBytes() {
    return JsonForm.RFC_8785.write(toJson());
  }

  /** An entry about one job. */
  sealed interface OfJob extends LedgerEntry {
    /** Returns the job as it then was. */
    JobHead job();
  }

  /** An open job had come so far. */
  record Reached(Instant time, JobHead job) implements OfJob {
    /** Requires an open job. */
    public Reached {
      if (job.closed()) {
        throw new FormatException("ledger", "an entry of an open job has a root hash");
      }
    }
  }

  /** A job was closed. */
  record Closed(Instant time, JobHead job) implements OfJob {
    /** Requires a closed job. */
    public Closed {
      requireClosed(job);
    }
  }

  /**
   * A job, open or closed, was found in the store and checked in full.
   *
   * @param withheld the lines that had no payload. They count only in a job's first entry.
   */
  record Adopted(Instant time, JobHead job, List<LineRange> withheld) implements OfJob {
    /** Requires ranges in order, within the job. */
    public Adopted {
      withheld = within(job, withheld);
    }
  }

  /**
   * Payloads of a closed job were removed.
   *
   * @param reason the commitment to a {@link RemovalReason}
   * @param continues the root hash of the job that this one carries on, if line 1 was erased
   */
  record Erased(
      Instant time, JobHead job, List<LineRange> lines, String reason, Optional<String> continues)
      implements OfJob {
    /** Requires a closed job, and ranges in order within it. */
    public Erased {
      requireClosed(job);
      lines = within(job, lines);
      Syntax.requireDigest("reason", reason);
      continues.ifPresent(root -> Syntax.requireDigest("continues", root));
    }
  }

  /**
   * A closed job was removed.
   *
   * @param id the issuer's pseudonym of its id
   * @param reason the commitment to a {@link RemovalReason}
   */
  record Retired(Instant time, JobHead job, String id, String reason) implements OfJob {
    /** Requires a closed job. */
    public Retired {
      requireClosed(job);
      Syntax.requireDigest("id", id);
      Syntax.requireDigest("reason", reason);
    }
  }

  /**
   * The ledger was up to date at this time.
   *
   * @param replaces the ledger that was given up for this one, if this is its first entry
   */
  record Mark(Instant time, Optional<Replaced> replaces) implements LedgerEntry {}

  /** An entry that a later version of the format has added. */
  record Unknown(Instant time, String kind) implements LedgerEntry {}

  /**
   * A ledger that was given up, and its last checkpoint that could still be read.
   *
   * @param origin its name, or the empty text if not even that could be read
   * @param size 0 if it had no checkpoint
   */
  record Replaced(String origin, long size, Hash root) {}

  private static void requireClosed(JobHead job) {
    if (!job.closed()) {
      throw new FormatException("ledger", "an entry of a closed job has no root hash");
    }
  }

  private static List<LineRange> within(JobHead job, List<LineRange> ranges) {
    long before = 0;
    for (LineRange range : ranges) {
      if (range.first() <= before || range.last() > job.lines()) {
        throw new FormatException("ledger", "an entry's ranges overlap, or lie outside its job");
      }
      before = range.last();
    }
    if (ranges.size() > LineRange.MOST_IN_AN_ENTRY) {
      throw new FormatException("ledger", "an entry has too many ranges of lines");
    }
    return List.copyOf(ranges);
  }
}
