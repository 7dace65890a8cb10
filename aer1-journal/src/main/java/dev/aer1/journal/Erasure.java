package dev.aer1.journal;

import dev.aer1.canonical.JsonStream;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.removal.Erasing;
import dev.aer1.journal.removal.Removing;
import dev.aer1.journal.removal.Selection;
import dev.aer1.journal.store.FileNames;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Removes payloads from jobs for good, and says so in the ledger, so that an audit stays {@code
 * verified}. A job's id, tool names and times remain. Not thread-safe.
 *
 * <pre>{@code
 * Erasure.because("Request 2027-17").job("refund-4711").entry("chat-88", 5).run(journal);
 * }</pre>
 *
 * <p>A call goes whole, also if it began or ended in another job of its conversation. An open job
 * is closed first. Nothing is taken from a job unless it verifies and is as the ledger says. After
 * a failure or a crash, run it again. It reaches the store alone: a {@code Publisher} carries it to
 * a server, and backups, archives and exports keep what they have.
 */
public final class Erasure {
  private final String reason;
  private final Map<String, Selection> wanted = new LinkedHashMap<>();
  private Consumer<RemovedJob> listener = job -> {};

  private Erasure(String reason) {
    this.reason = Removing.requireReason(reason);
  }

  /**
   * Begins an erasure. The reason is kept, and shown to the job's readers, so name no person in it.
   *
   * @throws IllegalArgumentException if it is blank, or longer than 1,000 characters
   */
  public static Erasure because(String reason) {
    return new Erasure(reason);
  }

  /** Adds all of a job's calls, and its goal and labels. */
  public Erasure job(String jobId) {
    of(jobId).addAll();
    return this;
  }

  /** Adds the call that has a line at this position, or with position 1, the goal and labels. */
  public Erasure entry(String jobId, long seq) {
    of(jobId).add(seq);
    return this;
  }

  /** Adds the call that has this receipt. */
  public Erasure receipt(String jobId, String receiptId) {
    of(jobId).add(Syntax.requireUuid("receipt_id", receiptId));
    return this;
  }

  /**
   * Adds the calls in the JSON lines of {@code aer1 find --format jsonl}: each line's {@code
   * job_id} and {@code receipt_id}, and those of its {@code entries}. The stream is not closed.
   *
   * @throws FormatException if a line lacks them
   */
  public Erasure found(InputStream jsonLines) throws IOException {
    JsonStream lines = JsonStream.of(new Utf8Input(jsonLines));
    for (Json line = lines.next(); line != null; line = lines.next()) {
      try {
        add(line).array("entries").forEach(this::add);
      } catch (FormatException e) {
        throw new FormatException(e.rule(), "line " + lines.line() + ": " + e.getMessage());
      }
    }
    return this;
  }

  /** Tells a listener of each job that loses something, or in a preview would. */
  public Erasure onJob(Consumer<RemovedJob> listener) {
    this.listener = listener;
    return this;
  }

  /** Does what {@link #run} does, but changes nothing. */
  public long preview(Journal journal) throws IOException {
    return erase(journal, null);
  }

  /**
   * Erases, and returns the count of jobs that lost something. What is gone already is no error.
   *
   * @throws RemovalException if a job is unknown, lacks an entry or fails its checks
   */
  public long run(Journal journal) throws IOException {
    return erase(journal, journal.ledger());
  }

  private long erase(Journal journal, @Nullable Ledger ledger) throws IOException {
    Removing run = removing(journal, ledger, reason, listener);
    Erasing.eraseAll(run, wanted, id -> journal.handleOf(id).close());
    return run.finish();
  }

  /** Begins a run, or with no ledger a preview. */
  static Removing removing(
      Journal journal, @Nullable Ledger ledger, String reason, Consumer<RemovedJob> listener)
      throws IOException {
    String issuer = journal.settings().recorder().issuer();
    return new Removing(
        journal.store(), journal.settings().trust().latest(), issuer, ledger, reason, listener);
  }

  private JsonObject add(Json found) {
    if (!(found instanceof JsonObject call)) {
      throw new FormatException(
          "call", "a call is not a JSON object. Give one on each line, in no array");
    }
    receipt(call.requiredText(Members.JOB_ID), call.requiredText("receipt_id"));
    return call;
  }

  private Selection of(String jobId) {
    FileNames.encode(jobId);
    return wanted.computeIfAbsent(jobId, absent -> new Selection());
  }
}
