package dev.aer1.journal.ledger.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.ledger.log.LogCursor;
import dev.aer1.journal.ledger.log.LogRecord;
import dev.aer1.journal.ledger.log.LogTail;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.LineStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and extends the log of an issuer's current ledger. Each record has a MAC over its bytes,
 * its place and the entries before it, so nothing is taken from someone who lacks the secret. A
 * method that appends returns null if another writer got in first. Thread-safe.
 */
final class LedgerLog {
  static final String RESTART = "'aer1 ledger restart' starts a new one that names it";

  private static final int RECORD_BYTES = 24 << 10;
  private static final int MAC_BYTES = ",\"mac\":\"\"}\n".length() + 64;

  private final LineStore lines;
  private final LedgerIssuer issuer;
  private final String issuerKey;
  private volatile int generation = 1;
  private volatile @Nullable LedgerHead latest;

  LedgerLog(LineStore lines, LedgerIssuer issuer) {
    this.lines = lines;
    this.issuer = issuer;
    this.issuerKey = issuer.key();
  }

  /** Returns the name of the issuer's last log, or the one after it. */
  String name(int later) throws IOException {
    int last = generation;
    while (exists(last + 1)) {
      last++;
    }
    generation = last;
    return LedgerNames.log(issuerKey, last + later);
  }

  /** Returns the head that was last read or written here. */
  @Nullable LedgerHead latest() {
    return latest;
  }

  /** Returns the head as it is now, or null if there is no ledger. */
  @Nullable LedgerHead read() throws IOException {
    String name = name(0);
    LedgerHead head = latest;
    try (JobLines log = lines.open(name)) {
      if (log.isEmpty()) {
        head = null;
      } else if (head == null
          || !head.end().name().equals(name)
          || !head.end().version().equals(log.version())) {
        head = parse(name, log);
      }
    } catch (FormatException e) {
      latest = null;
      throw damaged(name, e);
    }
    if (head == null && generation > 1) {
      generation = 1; // A backup was restored that is older than this log.
      return read();
    }
    latest = head;
    return head;
  }

  /** Starts a ledger in a log that is empty. */
  @Nullable LedgerHead create(String name, Instant since, List<KeyedEntry> entries)
      throws IOException {
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    String origin = LedgerNames.ORIGIN + HexFormat.of().formatHex(random);
    JsonObject.Builder start =
        LogRecord.of(LogRecord.START)
            .put("issuer", issuer.name())
            .put("origin", origin)
            .put("since", since.toEpochMilli());
    byte[] line = seal(start, origin, new Frontier(), 0);
    LedgerHead.End end;
    try (JobLines log = lines.open(name)) {
      // A writer that died in line 1 has left a fragment, which is part of the version.
      end = new LedgerHead.End(name, log.version(), 0, false, false);
      if (!log.isEmpty()) {
        return null;
      }
    }
    LedgerHead.Base base = new LedgerHead.Base(line, 0, origin, since.toEpochMilli(), null, 0, "");
    return append(new LedgerHead(end, base, new Frontier(), ""), List.of(line), entries);
  }

  @Nullable LedgerHead append(LedgerHead head, List<KeyedEntry> entries) throws IOException {
    return append(head, List.of(), entries);
  }

  private @Nullable LedgerHead append(LedgerHead head, List<byte[]> first, List<KeyedEntry> entries)
      throws IOException {
    List<byte[]> records = new ArrayList<>(first);
    List<String> states = new ArrayList<>();
    Frontier tree = head.tree().copy();
    long offset = head.end().bytes() + bytesIn(first);
    for (Iterator<KeyedEntry> rest = entries.iterator(); rest.hasNext(); ) {
      Frontier before = tree.copy();
      List<Json> leaves = new ArrayList<>();
      StringBuilder keys = new StringBuilder();
      for (int bytes = 0; bytes < RECORD_BYTES && rest.hasNext(); ) {
        KeyedEntry next = rest.next();
        JsonObject json = next.entry().toJson();
        byte[] leaf = JsonForm.RFC_8785.write(json);
        next.addState(tree.size(), states);
        tree.add(Hash.leaf(leaf));
        leaves.add(json);
        keys.append(next.key());
        bytes += leaf.length;
      }
      JsonObject.Builder record =
          LogRecord.of(LogRecord.ENTRIES)
              .put(LogRecord.ENTRIES, new JsonArray(leaves))
              .put("index", before.size())
              .put("keys", keys.toString());
      byte[] line = seal(record, head.origin(), before, offset);
      records.add(line);
      offset += line.length;
    }
    return write(head, records, head.base(), tree, EnteredJob.merge(head.recent(), states));
  }

  /**
   * Appends a checkpoint of all the head's entries.
   *
   * @param flushed whether the index has just taken in the head's recent states
   */
  @Nullable LedgerHead append(
      LedgerHead head, Checkpoint checkpoint, boolean flushed, String cursor) throws IOException {
    String recent = flushed ? "" : head.recent();
    long indexed = flushed ? head.size() : head.flushed();
    long since = head.base().since();
    long offset = head.end().bytes();
    JsonObject.Builder record =
        LogRecord.of(LogRecord.CHECKPOINT)
            .put("cursor", cursor)
            .put("flushed", indexed)
            .put("note", checkpoint.toString())
            .put("recent", recent)
            .put("since", since)
            .put("tree", head.tree().toString());
    byte[] line = seal(record, head.origin(), head.tree(), offset);
    LedgerHead.Base base =
        new LedgerHead.Base(line, offset, head.origin(), since, checkpoint, indexed, cursor);
    return write(head, List.of(line), base, head.tree(), recent);
  }

  /** Tells whether the log still has an earlier head's checkpoint where it was. */
  boolean hasBaseOf(LedgerHead earlier) throws IOException {
    byte[] line = earlier.base().line();
    try (JobLines log = lines.open(earlier.end().name());
        InputStream in = log.lastBytes(Math.max(0, log.size() - earlier.base().offset()))) {
      return Arrays.equals(line, in.readNBytes(line.length));
    }
  }

  /** Tells all writers that the ledger was rolled back, and returns what to throw. */
  LedgerException stop(LedgerHead head, @Nullable Checkpoint proof, String cause)
      throws IOException {
    JsonObject.Builder record = LogRecord.of(LogRecord.STOPPED);
    List<byte[]> line =
        List.of(
            LogRecord.lineOf(
                (proof == null ? record : record.put("note", proof.toString())).build()));
    LedgerHead now = head;
    while (now != null
        && now.origin().equals(head.origin())
        && !now.end().stopped()
        && lines.append(now.end().name(), now.end().version(), line).isEmpty()) {
      now = read();
    }
    return rolledBack(head.origin(), cause);
  }

  static LedgerException rolledBack(String origin, String cause) {
    return new LedgerException(
        LedgerException.Reason.ROLLED_BACK,
        "the ledger %s was rolled back, so nothing more is signed: %s. If a backup was restored, %s"
            .formatted(origin, cause, RESTART));
  }

  /** Reads the whole log again, and gives its jobs' states to the index. */
  void replayInto(JobIndex index, LedgerHead head) throws IOException {
    try (JobLines log = lines.open(head.end().name())) {
      LogCursor records = new LogCursor(log, 0);
      List<String> states = new ArrayList<>();
      Frontier tree = new Frontier();
      while (tree.size() < head.size()) {
        LogRecord record = records.next(LogRecord.ENTRIES);
        if (record == null) {
          throw new FormatException("ledger", "entry " + tree.size() + " is missing");
        }
        // The reader leaves out the line feed.
        requireMac(
            Arrays.copyOf(record.line(), record.line().length + 1), record, head.origin(), tree);
        replay(record, tree, states);
        if (states.size() >= 200_000) {
          index.mend(head, states);
          states.clear();
        }
      }
      index.mend(head, states);
    } catch (FormatException e) {
      throw damaged(head.end().name(), e);
    }
  }

  private LedgerHead parse(String name, JobLines log) throws IOException {
    LogTail tail = LogTail.of(log);
    LogRecord first = tail.base();
    long offset = log.size() - first.line().length;
    for (LogRecord record : tail.later()) {
      offset -= record.line().length;
    }
    JsonObject json = first.json();
    Checkpoint checkpoint = first.is(LogRecord.CHECKPOINT) ? first.checkpoint() : null;
    String origin = checkpoint == null ? json.requiredText("origin") : checkpoint.origin();
    Frontier tree = checkpoint == null ? new Frontier() : first.tree();
    requireOurs(first, origin, tree, offset);
    LedgerHead.Base base =
        new LedgerHead.Base(
            first.line(),
            offset,
            origin,
            first.number("since"),
            checkpoint,
            json.integer("flushed").orElse(0),
            json.string("cursor").orElse(""));

    offset += first.line().length;
    List<String> states = new ArrayList<>();
    for (LogRecord record : tail.later()) {
      if (record.is(LogRecord.ENTRIES)) {
        requireOurs(record, origin, tree, offset);
        replay(record, tree, states);
      }
      offset += record.line().length;
    }
    LedgerHead.End end =
        new LedgerHead.End(name, log.version(), offset, tail.isMoved(), tail.isStopped());
    return new LedgerHead(
        end, base, tree, EnteredJob.merge(json.string("recent").orElse(""), states));
  }

  private static void replay(LogRecord record, Frontier tree, List<String> states) {
    String keys = record.json().requiredText("keys");
    int at = 0;
    for (JsonObject json : record.entries()) {
      String key = keys.substring(at, at + LedgerIssuer.SHORT);
      new KeyedEntry(key, LedgerEntry.of(json)).addState(tree.size(), states);
      tree.add(Hash.leaf(JsonForm.RFC_8785.write(json)));
      at += LedgerIssuer.SHORT;
    }
  }

  private void requireOurs(LogRecord record, String origin, Frontier before, long offset) {
    if (record.number("offset") != offset) {
      throw new FormatException(
          "ledger",
          "a line is not where it was written, so lines were added, removed or given other endings");
    }
    requireMac(record.line(), record, origin, before);
  }

  private void requireMac(byte[] line, LogRecord record, String origin, Frontier before) {
    byte[] body = Arrays.copyOf(line, Math.max(0, line.length - MAC_BYTES));
    byte[] claimed = record.json().requiredText("mac").getBytes(UTF_8);
    if (!MessageDigest.isEqual(claimed, mac(body, origin, before).getBytes(UTF_8))) {
      throw new FormatException(
          "ledger", "a line was changed, or was not written with this issuer's secret");
    }
  }

  private byte[] seal(JsonObject.Builder record, String origin, Frontier before, long offset) {
    byte[] json = JsonForm.RFC_8785.write(record.put("offset", offset).build());
    byte[] body = Arrays.copyOf(json, json.length - 1);
    byte[] line = Arrays.copyOf(body, body.length + MAC_BYTES);
    byte[] ending = (",\"mac\":\"" + mac(body, origin, before) + "\"}\n").getBytes(UTF_8);
    System.arraycopy(ending, 0, line, body.length, MAC_BYTES);
    return line;
  }

  private String mac(byte[] body, String origin, Frontier before) {
    return issuer.pseudonym("ledger-record", origin + " " + before.root() + " " + Sha256.hex(body));
  }

  private @Nullable LedgerHead write(
      LedgerHead head, List<byte[]> records, LedgerHead.Base base, Frontier tree, String recent)
      throws IOException {
    LedgerHead.End end = head.end();
    JobLines.Version version = lines.append(end.name(), end.version(), records).orElse(null);
    if (version == null) {
      latest = null;
      return null;
    }
    long bytes = end.bytes() + bytesIn(records);
    LedgerHead next =
        new LedgerHead(
            new LedgerHead.End(end.name(), version, bytes, false, false), base, tree, recent);
    latest = next;
    return next;
  }

  private boolean exists(int number) throws IOException {
    try (JobLines log = lines.open(LedgerNames.log(issuerKey, number))) {
      return !log.isEmpty();
    }
  }

  private static long bytesIn(List<byte[]> records) {
    long bytes = 0;
    for (byte[] record : records) {
      bytes += record.length;
    }
    return bytes;
  }

  private static LedgerException damaged(String name, FormatException e) {
    return LogRecord.damaged(name, e.getMessage() + ". Restore it, or " + RESTART);
  }
}
