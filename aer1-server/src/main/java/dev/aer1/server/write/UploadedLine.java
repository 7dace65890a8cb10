package dev.aer1.server.write;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Trust;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.LineIssuer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One line of an upload that verifies on its own, and what is needed to place it in its job. */
final class UploadedLine {
  /** The record as it was sent, and an LF. */
  final byte[] bytes;

  /** Where it stood in the body, from 1. */
  final long number;

  final Link link;
  final boolean withheld;
  final ChainEnd end;

  private UploadedLine(byte[] bytes, long number, Receipt receipt) {
    this.bytes = Arrays.copyOf(bytes, bytes.length + 1);
    this.bytes[bytes.length] = '\n';
    this.number = number;
    link = receipt.link().orElseThrow(() -> fault(number, "the receipt is in no job"));
    end = ChainEnd.at(receipt);
    withheld = !receipt.toJson().has(Members.CANONICAL_BYTES);
  }

  /** Reads a body of consecutive lines of one job, each of which these keys must have signed. */
  static List<UploadedLine> readAll(byte[] body, String jobId, Trust keys) throws IOException {
    List<UploadedLine> lines = new ArrayList<>();
    LineReader cut = new LineReader(new ByteArrayInputStream(body));
    for (LineReader.Line next = cut.next(); next != null; next = cut.next()) {
      UploadedLine line = read(next.bytes(), next.number(), keys);
      line.requireAfter(lines.isEmpty() ? null : lines.get(lines.size() - 1), jobId);
      lines.add(line);
    }
    if (lines.isEmpty()) {
      throw Code.BAD_REQUEST.because("the body has no lines");
    }
    return lines;
  }

  private static UploadedLine read(byte[] bytes, long number, Trust keys) {
    try {
      Receipt receipt = Receipt.of(JsonReader.record(bytes));
      Optional<String> fault = keys.fault(receipt);
      if (fault.isPresent()) {
        throw fault(number, fault.get());
      }
      return new UploadedLine(bytes, number, receipt);
    } catch (FormatException e) {
      throw fault(number, e instanceof JsonException json ? json.reason() : e.getMessage());
    }
  }

  private void requireAfter(@Nullable UploadedLine before, String jobId) {
    if (!link.jobId().equals(jobId)) {
      throw fault(number, "it is a line of another job than the URL names");
    } else if (before != null) {
      require(before.end.check(link));
    } else if (link.seq() == 1) {
      require(ChainEnd.before(jobId).check(link));
    }
  }

  long seq() {
    return link.seq();
  }

  /** Refuses a closing line of another issuer than the job's first line has. */
  void requireMayClose(Receipt first) {
    require(LineIssuer.of(receipt()).closingFault(LineIssuer.of(first)));
  }

  Receipt receipt() {
    return Receipt.of(JsonReader.record(bytes, 0, bytes.length - 1));
  }

  private void require(@Nullable Finding fault) {
    if (fault != null) {
      throw fault(number, fault.reason());
    }
  }

  private static ApiException fault(long number, @Nullable String reason) {
    return Code.VERIFICATION_FAILED.because("line " + number + ": " + reason).with("line", number);
  }
}
