package dev.aer1.verify.read;

import dev.aer1.model.Commitment;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.export.Entry;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.check.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Iterator;
import java.util.stream.Stream;

/**
 * Writes a job in AER-1's other shapes, in bounded memory. Only a journal that is {@code verified}
 * or {@code intact} can be exported, because the shapes without signatures would hide its faults.
 *
 * <p>Where a journal cannot take a shape, the method throws {@link IllegalStateException} before it
 * writes anything. Output is UTF-8, and is flushed but not closed. Thread-safe.
 */
public final class Export {
  private final CheckedJournal journal;
  private final Report.Job job;

  private Export(CheckedJournal journal, Report.Job job) {
    this.journal = journal;
    this.job = job;
  }

  /**
   * Prepares to export a journal.
   *
   * @throws BrokenJournalException if it fails verification
   * @throws IllegalStateException if it is no journal
   */
  public static Export of(CheckedJournal journal) {
    Report report = journal.requireUnbroken().report();
    require(
        report.kind() == Report.Kind.JOURNAL,
        "only a journal can be exported, and this input's kind is " + report.kind().word());
    return new Export(journal, report.job().orElseThrow());
  }

  /** Writes the journal itself, byte for byte as it was verified. */
  public void journal(OutputStream out) throws IOException {
    try (InputStream in = journal.bytes()) {
      in.transferTo(out);
    }
    out.flush();
  }

  /** Writes a closed job as a section 7 timeline, which has the payloads but no signatures. */
  public void timeline(OutputStream out) throws IOException {
    requireClosed("a timeline");
    requirePayloads("a timeline");
    JsonSink sink = new JsonSink(out);
    try (Stream<Receipt> receipts = journal.receipts()) {
      String before = "[\n";
      for (Iterator<Receipt> each = receipts.iterator(); each.hasNext(); before = ",\n") {
        sink.text(before).json(Entry.of(each.next()).toJson());
      }
    }
    sink.text("\n]\n").flush();
  }

  /** Returns a closed job's section 7.3 commitment, to be kept out of its issuer's reach. */
  public Commitment commitment(Instant publishedAt) {
    requireClosed("a commitment");
    return new Commitment(job.id(), job.rootHash(), job.entries(), publishedAt.toString());
  }

  /**
   * Writes a closed job as a section 8 workflow receipt with a step for each call. It has the goal,
   * tools, outcomes and hashes, but no content and no signatures. Its output is the last call's.
   *
   * @param verifyUrl the http or https address at which a reader can check it, which AER-1 demands
   * @throws FormatException if that is no such address
   */
  public void workflow(String verifyUrl, OutputStream out) throws IOException {
    requireClosed("a workflow receipt");
    requirePayloads("a workflow receipt");
    WorkflowWriter writer = new WorkflowWriter(job, verifyUrl, new JsonSink(out));
    try (Stream<Call> calls = journal.calls()) {
      writer.write(calls.iterator());
    }
  }

  /**
   * Writes one line of the job. Verify it with {@link Verifier#singleReceipt}.
   *
   * @throws IllegalArgumentException if the job has no such receipt
   */
  public void receipt(String id, OutputStream out) throws IOException {
    Receipt receipt =
        journal
            .receipt(id)
            .orElseThrow(
                () -> new IllegalArgumentException("job " + job.id() + " has no receipt " + id));
    new JsonSink(out).json(receipt.toJson()).text("\n").flush();
  }

  /**
   * Writes the journal without its payloads. Its links and signatures still check, and it still
   * shows the job's id and each call's time, badge and tool. Its best verdict is {@code intact}.
   */
  public void withheld(OutputStream out) throws IOException {
    require(
        !found(Code.SIGNATURE, CheckOutcome.ABSENT),
        "only a signed line can have its payload withheld");
    JsonSink sink = new JsonSink(out);
    try (Stream<Receipt> receipts = journal.receipts()) {
      for (Iterator<Receipt> each = receipts.iterator(); each.hasNext(); ) {
        sink.json(each.next().toJson().without(Members.CANONICAL_BYTES)).text("\n");
      }
    }
    sink.flush();
  }

  private void requireClosed(String shape) {
    require(
        job.closed(),
        shape
            + " needs a whole job, and job "
            + job.id()
            + " has no closing line here; close it first");
  }

  private void requirePayloads(String shape) {
    require(
        !found(Code.WITHHELD, CheckOutcome.NOT_CHECKED),
        shape
            + " needs the payloads, which this copy withholds or which were erased; export it as a journal, or from the original");
  }

  private boolean found(Code code, CheckOutcome outcome) {
    return journal.report().checks().stream()
        .anyMatch(finding -> finding.check().equals(code.text()) && finding.outcome() == outcome);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
