package dev.aer1.verify.format;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonStream;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.export.Entry;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.check.ChainProgress;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Evidence;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.Options.Mode;
import dev.aer1.verify.check.Query;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.Query.Fit;
import dev.aer1.verify.check.Query.Match;
import dev.aer1.verify.check.ReceiptCheck;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.check.Shape;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.List;

/** Checks a section 7 timeline, one entry at a time. Used once. */
final class TimelineCheck {
  private final Query query;
  private final boolean draft06;
  private final Evidence.Builder evidence;
  private Findings findings = Findings.NONE;
  private ChainProgress chain = ChainProgress.START;

  // The state of a -06 chain, which has neither positions nor a job id.
  private String oldDigest = Link.GENESIS;
  private boolean oldClosed;

  TimelineCheck(Options options) {
    query = options.query();
    draft06 = options.has(Mode.DRAFT_06);
    evidence = new Evidence.Builder(query);
  }

  Result check(JsonStream stream) {
    long count = 0;
    try {
      stream.enterArray();
      for (Json item = stream.next(); item != null; item = stream.next()) {
        if (count == 0 && item instanceof JsonObject first && isLineOfAJournal(first)) {
          String advice = "put one receipt on each line, as jq -c '.[]' does";
          return stop(
              Code.UNKNOWN_RECORD.unreadable("this is a journal inside an array; " + advice));
        }
        check(item, ++count, stream.line());
      }
    } catch (JsonException e) {
      return stop(Findings.ofUnparsable(e).at(count + 1, e.line()));
    } catch (IOException e) {
      return stop(Findings.ofTrouble(e));
    }
    if (count == 0) {
      findings = findings.plus(Code.EMPTY.failed("the timeline has no entries"));
    } else if (findings.isSound() && !chain.end().closed() && !oldClosed) {
      findings = findings.plus(Code.CLOSE.failed("the last entry lacks close: true").at(count, 0));
    }
    findings = findings.plus(ReceiptCheck.UNSIGNED);
    if (draft06) {
      String weaker = "a -06 chain links payloads alone: its ids, tools and classes are unbound";
      findings = findings.plus(Code.DRAFT_06.notChecked(weaker));
    }
    if (findings.isSound()) {
      String holds = "every entry follows the one before, from the first to the closing one";
      findings = findings.plus(Code.CHAIN.passed(holds));
    }
    Evidence found = evidence.build(chain.jobId(), chain.job());
    return new Result(Kind.TIMELINE, findings, found, chain.job(), List.of(), null);
  }

  private Result stop(Finding fault) {
    return new Result(Kind.TIMELINE, findings.plus(fault), evidence.build(null, null));
  }

  /** Gathering a journal's lines changes none of them, so it must not look like tampering. */
  private static boolean isLineOfAJournal(JsonObject json) {
    return Shape.isChained(json) && json.get(Members.TOOL) instanceof JsonObject;
  }

  private void check(Json item, long position, long line) {
    try {
      JsonObject json = Syntax.object("timeline", item);
      if (draft06) {
        checkOldEntry(json, position);
      } else {
        checkEntry(json, position, line);
      }
    } catch (FormatException e) {
      findings = findings.plus(Findings.of(e).at(position, line));
      chain = chain.skip(ChainProgress.UNKNOWN);
    }
  }

  private void checkEntry(JsonObject json, long position, long line) {
    Code.TOOL.require(
        !(json.get(Members.TOOL) instanceof JsonObject),
        "tool is not a string: an array is read as a timeline, so put receipts one on each line instead");
    Entry entry = Entry.of(json);
    Link link =
        new Link(entry.jobId(), entry.seq(), entry.prevDigest(), Link.GENESIS, entry.close());
    Finding fault = chain.check(link, false);
    if (fault != null) {
      findings = findings.plus(fault.at(position, line));
    }
    chain = chain.past(link, Hashes.entryDigest(entry), ChainProgress.UNKNOWN);
    if (findings.isSound()) {
      evidence.note(chain);
    }
    if (!query.conditions().isEmpty() || query.receiptIds().contains(entry.id())) {
      String output = Sha256.hex(entry.payload());
      evidence.offer(new Facts(entry.id(), entry.tool(), output, null, null), position);
    }
  }

  private void checkOldEntry(JsonObject json, long position) {
    String due = oldDigest;
    oldDigest =
        Sha256.hex(
            Syntax.base64(Members.CANONICAL_BYTES, json.requiredString(Members.CANONICAL_BYTES)));
    Code.PREV_DIGEST.require(
        json.requiredText(Members.PREV_DIGEST).equals(due),
        position == 1
            ? "the first prev_digest is not 64 zeros"
            : "prev_digest does not match the payload before");
    Code.AFTER_CLOSE.require(!oldClosed, ChainEnd.AFTER_CLOSE.reason());
    oldClosed = json.has(Members.CLOSE) && json.requiredBoolean(Members.CLOSE);
    evidence.offer(new Match(Fit.UNKNOWN, Code.EXPECTED), position);
  }
}
