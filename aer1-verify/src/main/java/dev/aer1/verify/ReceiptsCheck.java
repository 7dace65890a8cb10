package dev.aer1.verify;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.internal.ChainEnd;
import dev.aer1.verify.internal.LineIssuer;
import dev.aer1.verify.internal.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks one receipt, a journal or loose receipts: all that concerns more than one record, in the
 * input's order. Used once.
 */
final class ReceiptsCheck {
  private final Settings settings;
  private final Findings findings;
  private final ReceiptCheck each;
  private final Chain chain;
  private final Expectations expectations;
  private final Signatories signatories = new Signatories();
  private final @Nullable SignatureRun run;

  /** Set when the receipts are only a workflow's steps, which need not form a job. */
  private final @Nullable Consumer<Examined> listener;

  private long records;
  private boolean journal;

  /** The line of the first record without a chain, while the input may still be loose receipts. */
  private long firstUnchained;

  /** What the next line must hold as {@code prev_seal}; null after a line with no signature. */
  private @Nullable String seal = Link.GENESIS;

  /** After a bad line the next one's links break too, which would only blur where the fault is. */
  private boolean afterFault;

  private LineIssuer opener = new LineIssuer(null, null);

  ReceiptsCheck(Settings settings, Findings findings) {
    this(settings, findings, null);
  }

  ReceiptsCheck(Settings settings, Findings findings, @Nullable Consumer<Examined> listener) {
    this.settings = settings;
    this.findings = findings;
    this.listener = listener;
    each = new ReceiptCheck(settings);
    chain = new Chain(settings, findings);
    expectations = new Expectations(settings, findings);
    run = settings.trust == null ? null : new SignatureRun(settings.trust, findings);
  }

  /** Checks input that is one record. */
  void checkLone(JsonObject record) {
    Examined examined = each.examine(record, 0);
    Link link = examined.link;
    boolean first = link != null && link.seq() == 1;
    journal = examined.chained;
    accept(examined, link == null ? 0 : link.seq(), first ? linkFault(examined) : null);
    endRun();

    findings.idVerdict = IdVerdict.of(record, settings.expected.receiptId, settings.resolvedRecord);
    findings.anchor = AnchorResult.of(record, settings.anchorResolver);
    findings.hostedAnchor = HostedAnchor.in(record);

    boolean asJob = journal && !settings.singleReceipt;
    findings.kind = asJob ? Report.Kind.JOURNAL : Report.Kind.RECEIPT;
    Report.Job job = chain.job();
    if (asJob && job != null) {
      findings.job = new Report.Job(job.id(), 1, first && job.closed(), job.rootHash());
      findings.notShown(first && !job.closed() ? Gap.OPEN : Gap.ONE_LINE);
    }
    conclude(job == null ? null : job.id(), first ? job : null);
  }

  /** Checks one record on each line. */
  void checkLines(InputStream in) throws IOException {
    Lines lines = new Lines(in);
    Pipeline pipeline = new Pipeline(each::examine, this::next);
    try {
      while (true) {
        Lines.Line line = lines.next();
        if (line == null) {
          break;
        }
        pipeline.add(line);
      }
    } catch (IOException e) {
      pipeline.drain();
      endRun();
      Snapshot.report(e, findings);
    }
    pipeline.drain();
    finish();
  }

  /** Checks records that each spread over several lines. */
  void checkSequence(JsonStream stream) throws IOException {
    try {
      for (Examined examined = examineNext(stream);
          examined != null;
          examined = examineNext(stream)) {
        next(examined);
      }
    } catch (JsonException e) {
      Examined broken = new Examined(e.line());
      broken.fault = e;
      next(broken);
    }
    finish();
  }

  private @Nullable Examined examineNext(JsonStream stream) throws IOException {
    Json value = stream.next();
    return value == null
        ? null
        : each.examine(
            value instanceof JsonObject record ? record : JsonObject.EMPTY, stream.line());
  }

  private void next(Examined examined) {
    if (listener != null) {
      nextStepReceipt(examined);
    } else if (examined.torn && journal && !chain.isClosed()) {
      findings.add(Gap.TORN.at(chain.due(), examined.line));
    } else {
      if (examined.chained && !journal && firstUnchained > 0) {
        endRun();
        findings.fault(unchained(), 0, firstUnchained);
        afterFault = true;
      }
      journal |= examined.chained;
      if (!journal && examined.fault == null && firstUnchained == 0) {
        firstUnchained = examined.line;
      }
      accept(examined, chain.due(), journal ? linkFault(examined) : null);
    }
  }

  private void nextStepReceipt(Examined examined) {
    if (examined.link == null || !examined.link.prevSeal().equals(seal)) {
      endRun();
    }
    if (!examined.torn) {
      accept(examined, 0, null);
    }
  }

  private @Nullable FormatException linkFault(Examined examined) {
    Link link = examined.link;
    if (link == null) {
      return chain.isClosed() ? ChainEnd.afterClose() : unchained();
    }
    if (examined.tellsOfLoss && chain.end().fault(link, seal) != null) {
      return new FormatException(
          "lost_entries", "a writer found that entries it had written were gone");
    }
    // Where every signature was stripped, there is nothing to recompute a seal from.
    return seal == null && examined.signed == null
        ? chain.end().fault(link.jobId(), link.seq(), link.prevDigest())
        : chain.end().fault(link, seal);
  }

  private static FormatException unchained() {
    return new FormatException("chain", "a record without a chain stands among the lines of a job");
  }

  private void accept(Examined examined, long seq, @Nullable FormatException linkFault) {
    // A signature vouches for the lines before it only through sound links. Ending the run first
    // also puts the blame on the line that was changed, not on the link that then breaks.
    boolean blamed = afterFault;
    if (examined.fault != null || linkFault != null || examined.link == null) {
      blamed |= !endRun();
    }
    FormatException fault = examined.fault;
    if (linkFault != null
        && (fault == null ? !blamed || findings.isSound() : chain.isClosed() && !blamed)) {
      fault = linkFault;
    }
    if (fault == null && listener == null) {
      fault = closerFault(examined);
    }
    if (fault != null) {
      endRun();
      findings.fault(fault, seq, examined.line);
    } else {
      acceptSound(examined, seq);
    }
    afterFault = fault != null;
    advance(examined);
  }

  private void acceptSound(Examined examined, long seq) {
    for (Gap gap : examined.gaps) {
      findings.add(gap.at(seq, examined.line));
    }
    if (examined.resumed) {
      findings.add(
          new Finding(
              "held_from_start",
              CheckOutcome.NOT_CHECKED,
              "the job was closed by a writer that had not followed it from line 1, so lines that"
                  + " were cut off between two writers would show only in an anchor or a copy",
              Verdict.VERIFIED,
              0,
              0,
              1));
    }
    if (examined.signed != null && run != null) {
      run.add(examined.signed, seq, examined.line);
    }
    if (examined.facts != null) {
      expectations.note(examined.facts);
    }
    if (examined.match != null) {
      expectations.offer(examined.match, seq);
    }
    if (listener != null) {
      listener.accept(examined);
    }
  }

  private void advance(Examined examined) {
    if (records++ == 0) {
      opener = new LineIssuer(examined.issuer, examined.badge);
    }
    if (examined.signed != null) {
      signatories.add(examined.signed.keyId(), examined.issuer);
    }
    seal = examined.seal;
    if (examined.link != null && examined.digest != null) {
      chain.advance(
          examined.link.jobId(), examined.link.seq(), examined.digest, examined.link.close());
    } else {
      chain.skip();
    }
  }

  private @Nullable FormatException closerFault(Examined examined) {
    return examined.link != null && examined.link.close()
        ? new LineIssuer(examined.issuer, examined.badge).closingFault(opener)
        : null;
  }

  private boolean endRun() {
    return run == null || run.end();
  }

  private void finish() {
    endRun();
    Report.Job job = chain.job();
    findings.kind = journal ? Report.Kind.JOURNAL : Report.Kind.RECEIPTS;
    findings.job = job;
    if (!journal) {
      findings.notShown(Gap.LOOSE);
    } else if (findings.isSound()) {
      findings.passed("chain", "every line follows the one before, from line 1");
      if (chain.isClosed()) {
        findings.passed("closed", "the job ends with its closing line");
      } else {
        findings.notShown(Gap.OPEN);
      }
    }
    conclude(job == null ? null : job.id(), job);
  }

  private void conclude(@Nullable String jobId, Report.@Nullable Job whole) {
    findings.signers = signatories.list(settings.trust);
    if (run == null && !findings.signers.isEmpty()) {
      findings.notShown(Gap.NO_KEY);
    }
    if (findings.isSound()) {
      findings.passed(
          "receipt", "every record is well formed, and every hash that can be recomputed holds");
      if (run != null) {
        findings.passed("signature", "a trusted key signed every record");
      }
    }
    expectations.finish(jobId, whole);
  }
}
