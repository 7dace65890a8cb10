package dev.aer1.verify.check;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.Link;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.check.Options.Mode;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.LineIssuer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks one receipt, a journal or loose receipts: all that concerns more than one record, in the
 * input's order. Used once.
 */
public final class JournalCheck {
  /** Holds a sound receipt to a workflow's step. */
  public interface StepRule {
    @Nullable Finding fault(Facts receipt);
  }

  /**
   * A signed line that breaks no rule so far. Its signature may yet turn out false.
   *
   * @param end the job's end after this line
   * @param own whether it is one of the journal's own entries, and no call
   */
  public record SoundLine(ChainEnd end, String createdAt, boolean withheld, boolean own) {}

  private static final Finding OPEN =
      Code.CLOSED.finding(
          CheckOutcome.ABSENT,
          Verdict.INTACT,
          "the job is open, so its completeness is not checked: later lines may be missing");
  private static final Finding TORN =
      Code.TORN_LINE.notChecked(
          "the last line is unfinished: it is being written, or its writer died");
  private static final Finding ONE_LINE =
      Code.ONE_LINE.notChecked("this is one line of a job, and the rest of the job is not checked");
  private static final Finding LOOSE =
      Code.LOOSE_RECEIPTS.notChecked(
          "these receipts are in no job, so their order and completeness are not checked");
  private static final Finding NO_KEY =
      Code.SIGNATURE.notChecked("no trusted key was given, so anyone could have made this");
  private static final Finding UNCHAINED =
      Code.CHAIN.failed("a record without a chain stands among the lines of a job");

  private final Options options;
  private final Evidence.Builder evidence;
  private final Signatories signatories = new Signatories();
  private final SignatureRun run;

  /** Set when the receipts are only a workflow's steps, which need not form a job. */
  private final @Nullable StepRule stepRule;

  private Consumer<SoundLine> listener = line -> {};
  private Findings findings = Findings.NONE;
  private ChainProgress chain = ChainProgress.START;
  private LineIssuer opener = LineIssuer.UNKNOWN;
  private boolean journal;

  /** The line of the first record without a chain, while the input may still be loose receipts. */
  private long firstUnchained;

  /** After a bad line the next one's links break too, which would only blur where the fault is. */
  private boolean afterFault;

  public JournalCheck(Options options, @Nullable StepRule stepRule) {
    this.options = options;
    this.stepRule = stepRule;
    evidence = new Evidence.Builder(options.query());
    run = new SignatureRun(options.keys());
  }

  /** Checks input that is one record, after the findings about what it came in. */
  public Result checkLone(JsonObject record, Findings earlier) {
    findings = earlier;
    CheckedRecord checked = ReceiptCheck.check(options, record, 0);
    Link link = checked.link();
    boolean first = link != null && link.seq() == 1;
    accept(checked, link == null ? 0 : link.seq(), first ? linkFault(checked) : null);
    endRun();

    boolean asJob = checked.chained() && !options.has(Mode.SINGLE_RECEIPT);
    Report.Job read = chain.job();
    Report.Job job = null;
    if (asJob && read != null) {
      job = new Report.Job(read.id(), 1, first && read.closed(), read.rootHash());
      findings = findings.plus(first && !read.closed() ? OPEN : ONE_LINE);
    }
    return conclude(asJob ? Kind.JOURNAL : Kind.RECEIPT, job, first ? read : null, record);
  }

  /** Checks one record on each line, and tells of a job's lines in order until one is faulty. */
  public Result checkLines(InputStream in, Consumer<SoundLine> listener) {
    this.listener = listener;
    return checkLines(in);
  }

  /** Checks one record on each line. */
  public Result checkLines(InputStream in) {
    LineReader lines = new LineReader(in);
    Pipeline pipeline = new Pipeline(line -> ReceiptCheck.check(options, line), this::next);
    try {
      for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
        pipeline.add(line);
      }
    } catch (IOException e) {
      pipeline.drain();
      endRun();
      findings = findings.plus(Findings.ofTrouble(e));
    }
    pipeline.drain();
    return finish();
  }

  /** Checks records that each spread over several lines. */
  public Result checkSequence(JsonStream stream) {
    try {
      for (CheckedRecord checked = checkNext(stream);
          checked != null;
          checked = checkNext(stream)) {
        next(checked);
      }
    } catch (JsonException e) {
      next(CheckedRecord.unparsable(e.line(), e, false));
    } catch (IOException e) {
      return new Result(
          Kind.UNKNOWN, findings.plus(Findings.ofTrouble(e)), evidence.build(null, null));
    }
    return finish();
  }

  private @Nullable CheckedRecord checkNext(JsonStream stream) throws IOException {
    Json value = stream.next();
    JsonObject record = value instanceof JsonObject object ? object : JsonObject.EMPTY;
    return value == null ? null : ReceiptCheck.check(options, record, stream.line());
  }

  private void next(CheckedRecord checked) {
    if (stepRule != null) {
      nextStepReceipt(checked);
    } else if (checked.torn() && journal && !chain.end().closed()) {
      findings = findings.plus(TORN.at(chain.end().due(), checked.line()));
    } else {
      if (checked.chained() && !journal && firstUnchained > 0) {
        endRun();
        findings = findings.plus(UNCHAINED.at(0, firstUnchained));
        afterFault = true;
      }
      journal |= checked.chained();
      if (!journal && checked.fault() == null && firstUnchained == 0) {
        firstUnchained = checked.line();
      }
      accept(checked, chain.end().due(), journal ? linkFault(checked) : null);
    }
  }

  private void nextStepReceipt(CheckedRecord checked) {
    if (checked.link() == null || !checked.link().prevSeal().equals(chain.end().seal())) {
      endRun();
    }
    if (!checked.torn()) {
      accept(checked, 0, null);
    }
  }

  private @Nullable Finding linkFault(CheckedRecord checked) {
    Link link = checked.link();
    if (link == null) {
      return chain.end().closed() ? ChainEnd.AFTER_CLOSE : UNCHAINED;
    }
    if (checked.tellsOfLoss() && chain.check(link, true) != null) {
      return Code.LOST_ENTRIES.failed("a writer found that entries it had written were gone");
    }
    return chain.check(link, checked.signed() != null);
  }

  private void accept(CheckedRecord checked, long seq, @Nullable Finding linkFault) {
    // A signature vouches for the lines before it only through sound links. Ending the run first
    // also puts the blame on the line that was changed, not on the link that then breaks.
    Finding fault = checked.fault();
    Link link = checked.link();
    boolean blamed = afterFault;
    if (fault != null || linkFault != null || link == null) {
      blamed |= !endRun();
    }
    if (linkFault != null
        && (fault == null ? !blamed || findings.isSound() : chain.end().closed() && !blamed)) {
      fault = linkFault;
    }
    if (fault == null && stepRule == null && link != null && link.close()) {
      fault = checked.issuer().closingFault(opener);
    }
    if (fault != null) {
      endRun();
      findings = findings.plus(fault.at(seq, checked.line()));
    } else if (checked.judgement() instanceof CheckedRecord.Sound sound) {
      acceptSound(checked, sound, seq);
    }
    afterFault = fault != null;
    advance(checked);
  }

  private void acceptSound(CheckedRecord checked, CheckedRecord.Sound sound, long seq) {
    for (Finding remark : sound.remarks()) {
      findings = findings.plus(remark.at(seq, checked.line()));
    }
    findings = findings.plus(sound.jobRemarks());
    if (checked.signed() != null && !options.keys().isEmpty()) {
      findings = run.add(checked.signed(), seq, checked.line(), findings);
    }
    evidence.note(sound.facts());
    evidence.offer(sound.match(), seq);
    Finding stepFault = stepRule == null ? null : stepRule.fault(sound.facts());
    if (stepFault != null) {
      findings = findings.plus(stepFault.at(0, checked.line()));
    }
  }

  private void advance(CheckedRecord checked) {
    opener = chain.entries() == 0 ? checked.issuer() : opener;
    String seal = ChainProgress.UNKNOWN;
    if (checked.signed() != null) {
      seal = checked.signed().seal();
      signatories.add(checked.signed().keyId(), checked.issuer().claimed());
    }
    if (checked.link() == null || checked.digest() == null) {
      chain = chain.skip(seal);
    } else {
      chain = chain.past(checked.link(), checked.digest(), seal);
      if (findings.isSound()) {
        evidence.note(chain);
        tell(checked);
      }
    }
  }

  private void tell(CheckedRecord checked) {
    if (checked.signed() != null && checked.judgement() instanceof CheckedRecord.Sound sound) {
      String time = requireNonNull(sound.facts().createdAt());
      boolean withheld = sound.remarks().contains(ReceiptCheck.WITHHELD);
      listener.accept(new SoundLine(chain.end(), time, withheld, sound.own()));
    }
  }

  /** Tells whether the last signature held. */
  private boolean endRun() {
    findings = run.settle(findings);
    return run.restart();
  }

  private Result finish() {
    endRun();
    if (!journal) {
      findings = findings.plus(LOOSE);
    } else if (findings.isSound()) {
      findings =
          findings
              .plus(Code.CHAIN.passed("every line follows the one before, from line 1"))
              .plus(
                  chain.end().closed()
                      ? Code.CLOSED.passed("the job ends with its closing line")
                      : OPEN);
    }
    return conclude(journal ? Kind.JOURNAL : Kind.RECEIPTS, chain.job(), chain.job(), null);
  }

  private Result conclude(
      Kind kind, Report.@Nullable Job job, Report.@Nullable Job whole, @Nullable JsonObject lone) {
    List<Report.Signatory> signers = signatories.list(options.keys());
    if (options.keys().isEmpty() && !signers.isEmpty()) {
      findings = findings.plus(NO_KEY);
    }
    if (findings.isSound()) {
      String holds = "every record is well formed, and every hash that can be recomputed holds";
      findings = findings.plus(Code.RECEIPT.passed(holds));
      if (!options.keys().isEmpty()) {
        findings = findings.plus(Code.SIGNATURE.passed("a trusted key signed every record"));
      }
    }
    return new Result(kind, findings, evidence.build(chain.jobId(), whole), job, signers, lone);
  }
}
