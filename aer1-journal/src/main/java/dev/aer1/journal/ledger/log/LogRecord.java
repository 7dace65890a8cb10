package dev.aer1.journal.ledger.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import java.util.ArrayList;
import java.util.List;

/** One line of a ledger's log. Its methods throw {@link FormatException} if it is damaged. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record LogRecord(byte[] line, JsonObject json) {
  public static final String START = "start";
  public static final String ENTRIES = "entries";
  public static final String CHECKPOINT = "checkpoint";
  public static final String STOPPED = "stopped";
  public static final String MOVED = "moved";
  public static final String RESUMED = "resumed";

  public static LogRecord parse(byte[] line) {
    LogRecord record = new LogRecord(line, JsonReader.record(line));
    record.kind();
    return record;
  }

  /** Begins a record. */
  public static JsonObject.Builder of(String kind) {
    return JsonObject.builder().put("kind", kind);
  }

  public static byte[] lineOf(JsonObject json) {
    return (JsonForm.LOSSLESS.text(json) + "\n").getBytes(UTF_8);
  }

  public static LedgerException damaged(String log, String cause) {
    return new LedgerException(
        LedgerException.Reason.DAMAGED, "the ledger " + log + " is damaged: " + cause);
  }

  public String kind() {
    return json.requiredText("kind");
  }

  public boolean is(String kind) {
    return kind().equals(kind);
  }

  public long number(String name) {
    if (json.integer(name).isEmpty()) {
      throw new FormatException("ledger", "a record has no " + name);
    }
    return json.integer(name).orElseThrow();
  }

  public Checkpoint checkpoint() {
    return Checkpoint.parse(json.requiredText("note"));
  }

  /** Returns the tree of all the entries before a checkpoint. */
  public Frontier tree() {
    return Frontier.parse(json.requiredText("tree"));
  }

  public List<JsonObject> entries() {
    List<JsonObject> entries = new ArrayList<>();
    for (Json entry : json.array(ENTRIES)) {
      entries.add(Syntax.object(ENTRIES, entry));
    }
    return entries;
  }
}
