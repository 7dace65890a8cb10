package dev.aer1.verify.format;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.Limits;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.JournalCheck;
import dev.aer1.verify.check.JournalCheck.StepRule;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.check.Shape;
import dev.aer1.verify.hosted.BundleCheck;
import dev.aer1.verify.hosted.HostedRecords;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.io.Utf8Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from its beginning how an input is laid out, and hands it to the right check.
 *
 * @param stepRule set if the input is to hold only receipts, for the steps of a workflow
 */
public record InputCheck(Options options, @Nullable StepRule stepRule) {
  static final Finding PAST_LIMITS =
      Code.LIMIT.unreadable("a record is past the limits of size, values or depth");

  /** Any input that is one record fits, with white space around it. */
  private static final int HEAD_BYTES = Limits.RECORD_BYTES + (64 << 10);

  /** How far to look for a line of a journal, when those before it are damaged. */
  private static final int LINES_TRIED = 100;

  /** Reads a stream in one pass, and leaves it open. */
  public Result check(InputStream in) {
    try {
      return checkText(new Utf8Input(in));
    } catch (IOException e) {
      return Result.of(Findings.ofTrouble(e));
    }
  }

  private Result checkText(InputStream in) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    boolean complete = head.length < HEAD_BYTES;
    int start = LineReader.skipBlank(head, 0, head.length);
    if (complete && start == head.length) {
      return Result.of(Code.EMPTY.unreadable("the input is empty"));
    }
    JsonObject lone = complete ? parse(head, start, head.length) : null;
    if (lone != null) {
      return checkLone(lone);
    }
    InputStream whole =
        complete
            ? new ByteArrayInputStream(head)
            : new SequenceInputStream(new ByteArrayInputStream(head), LineReader.keptOpen(in));
    if (hasReceiptLine(head, start)) {
      return receipts().checkLines(whole);
    } else if (start < head.length && head[start] == '[' && stepRule == null) {
      return new TimelineCheck(options).check(JsonStream.of(whole));
    }
    return checkByFirstValue(head, start, whole);
  }

  private Result checkLone(JsonObject json) {
    return switch (Shape.of(json)) {
      case RECEIPT -> receipts().checkLone(json, Findings.NONE);
      case API_ANSWER -> checkAnswer(json, json.object("receipt"));
      case BUNDLE -> stepRule == null ? new BundleCheck(options.query()).check(json) : notARecord();
      case WORKFLOW -> stepRule == null ? new WorkflowCheck(options).check(json) : notARecord();
      default -> notARecord();
    };
  }

  private Result checkAnswer(JsonObject answer, JsonObject receipt) {
    return Shape.of(receipt) == Kind.RECEIPT
        ? receipts()
            .checkLone(receipt, HostedRecords.checkAnswer(answer, receipt))
            .as(Kind.API_ANSWER)
        : notARecord();
  }

  private Result checkByFirstValue(byte[] head, int start, InputStream whole) throws IOException {
    try {
      JsonStream stream = JsonStream.of(new ByteArrayInputStream(head));
      Kind kind = stream.next() instanceof JsonObject first ? Shape.of(first) : Kind.UNKNOWN;
      if (kind == Kind.UNKNOWN) {
        return notARecord();
      } else if (kind == Kind.RECEIPT && (head.length == HEAD_BYTES || stream.next() != null)) {
        return receipts().checkSequence(JsonStream.of(whole));
      } else if (head.length > Limits.RECORD_BYTES && stream.next() == null) {
        return checkOversize(whole);
      }
      return Result.of(Code.JSON_SYNTAX.unreadable("more text follows the record"));
    } catch (JsonException e) {
      return Findings.is(e, Code.LIMIT) && start < head.length && head[start] == '{'
          ? checkOversize(whole)
          : Result.of(Findings.ofUnparsable(e).at(0, e.line()));
    }
  }

  /** Only a workflow may be larger than a record, for it has a step for each call of a job. */
  private Result checkOversize(InputStream whole) {
    return stepRule == null ? new WorkflowCheck(options).checkLong(whole) : Result.of(PAST_LIMITS);
  }

  private JournalCheck receipts() {
    return new JournalCheck(options, stepRule);
  }

  private Result notARecord() {
    String others = stepRule == null ? ", journal, timeline, workflow, bundle or API answer" : "";
    return Result.of(Code.UNKNOWN_RECORD.unreadable("this is not a receipt" + others));
  }

  /**
   * Tells whether the first line is a whole receipt, or one soon after it is a line of a journal.
   */
  private static boolean hasReceiptLine(byte[] head, int start) {
    int from = start;
    for (int tried = 0; tried < LINES_TRIED && from < head.length; tried++) {
      int end = LineReader.endOfLine(head, from, head.length);
      JsonObject line = parse(head, from, end);
      if (line != null
          && (tried == 0
              ? Shape.of(line) == Kind.RECEIPT
              : Shape.isChained(line) && head[from - 1] == '\n')) {
        return true;
      }
      from = LineReader.skipBlank(head, end, head.length);
    }
    return false;
  }

  private static @Nullable JsonObject parse(byte[] bytes, int start, int end) {
    int last = LineReader.trimBlank(bytes, start, end);
    if (last == start || bytes[start] != '{' || bytes[last - 1] != '}') {
      return null;
    }
    try {
      return JsonReader.record(bytes, start, last - start);
    } catch (JsonException notOneRecord) {
      return null;
    }
  }
}
