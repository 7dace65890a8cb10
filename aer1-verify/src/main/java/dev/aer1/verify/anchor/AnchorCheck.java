package dev.aer1.verify.anchor;

import static dev.aer1.verify.CheckOutcome.ABSENT;
import static dev.aer1.verify.CheckOutcome.FAILED;
import static dev.aer1.verify.CheckOutcome.NOT_CHECKED;
import static dev.aer1.verify.CheckOutcome.VERIFIED;

import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Result;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds an input that has been read to the caller's anchors, and reports any of its own. */
public final class AnchorCheck {
  /** What became of each anchor, and what that means for the verdict. */
  public record Outcome(List<AnchorFinding> anchors, List<Finding> findings) {}

  private final AnchorOptions options;
  private final Result result;

  /** The tokens with nothing against them but that the caller does not trust their authority. */
  private final Set<AnchorFinding> strangers = new HashSet<>();

  private AnchorCheck(AnchorOptions options, Result result) {
    this.options = options;
    this.result = result;
  }

  public static Outcome check(AnchorOptions options, Result result) {
    JsonObject receipt = result.receipt();
    HostedAnchor own =
        receipt != null && result.findings().isSound() ? HostedAnchor.in(receipt) : null;
    // Most verifications have nothing to do with anchors, and need not load their classes.
    return own == null && options.isEmpty()
        ? new Outcome(List.of(), List.of())
        : new AnchorCheck(options, result).check(own);
  }

  private Outcome check(@Nullable HostedAnchor own) {
    NostrCheck nostr = new NostrCheck(options.relays());
    List<Supplier<AnchorFinding>> awaited = new ArrayList<>();
    options.anchors().forEach(anchor -> awaited.add(begin(anchor, nostr)));
    options.tokens().forEach(token -> awaited.add(() -> bareToken(token.proof(), token.digest())));
    int given = awaited.size();
    if (own != null) {
      awaited.add(own.begin(nostr));
    }
    nostr.askRelays();
    List<AnchorFinding> anchors = excuseStrangers(awaited.stream().map(Supplier::get).toList());

    List<Finding> findings = new ArrayList<>();
    // As the standard asks, a receipt's own anchor does not fail the receipt.
    for (AnchorFinding anchor : anchors.subList(0, given)) {
      if (anchor.outcome() == FAILED) {
        findings.add(Code.ANCHOR.failed("an anchor does not hold: " + anchor.reason()));
      }
    }
    if (!options.relays().isEmpty()) {
      findings.addAll(demand(anchors, Anchor.Method.NOSTR, "relays were named", "Nostr anchor"));
    }
    if (!options.authorities().isEmpty()) {
      findings.addAll(
          demand(anchors, Anchor.Method.RFC3161, "authorities were named", "timestamp"));
    }
    return new Outcome(anchors, findings);
  }

  private Supplier<AnchorFinding> begin(Anchor anchor, NostrCheck nostr) {
    AnchorFinding mismatch = mismatch(anchor);
    if (mismatch != null) {
      return () -> mismatch;
    }
    if (anchor.proof() instanceof Anchor.Nostr proof) {
      return nostr.begin(anchor.subject(), proof.event());
    }
    return () -> timestamp(anchor.subject(), (Anchor.Timestamp) anchor.proof());
  }

  private AnchorFinding bareToken(Anchor.Timestamp proof, String digest) {
    Anchor.Subject subject = result.evidence().subjects().get(digest);
    if (subject != null) {
      return timestamp(subject, proof);
    }
    Anchor.Subject whole =
        new Anchor.Prefix(result.job() == null ? 1 : result.job().entries(), digest);
    String reason =
        "no line or receipt has the token's digest: the job was cut short or rewritten, or the token is for something else, such as the file's bytes";
    return unmatched(new Anchor(whole, proof), reason);
  }

  private AnchorFinding unmatched(Anchor anchor, String reason) {
    Anchor.Method method = anchor.proof().method();
    return result.findings().isSound()
        ? new AnchorFinding(method, anchor.subject(), FAILED, reason)
        : new AnchorFinding(
            method,
            anchor.subject(),
            NOT_CHECKED,
            "the input is broken, so there is nothing to compare");
  }

  private @Nullable AnchorFinding mismatch(Anchor anchor) {
    Anchor.Subject subject = anchor.subject();
    String found =
        subject instanceof Anchor.Prefix prefix
            ? result.evidence().digests().get(prefix.entries())
            : result.evidence().outputDigests().get(((Anchor.Fingerprint) subject).receiptId());
    if (subject.digest().equals(found)) {
      return null;
    }
    return found == null
        ? unmatched(anchor, difference(subject, false))
        : new AnchorFinding(anchor.proof().method(), subject, FAILED, difference(subject, true));
  }

  private String difference(Anchor.Subject subject, boolean present) {
    if (!(subject instanceof Anchor.Prefix prefix)) {
      return present
          ? "the receipt has another output hash than the anchored one"
          : "the anchored receipt is not in the input";
    }
    if (present) {
      return "line "
          + prefix.entries()
          + " has another digest than the anchored one: the job was rewritten, or the anchor is another job's";
    }
    Report.Job job = result.job();
    return job == null || !result.evidence().digests().containsKey(1L)
        ? "it covers a job from its first line, and the input is none"
        : "it covers "
            + prefix.entries()
            + " lines and the job has "
            + job.entries()
            + ": the job was cut short, or the anchor is another job's";
  }

  private AnchorFinding timestamp(Anchor.Subject subject, Anchor.Timestamp proof) {
    Anchor.Method method = proof.method();
    try {
      TimestampToken token =
          TimestampToken.of(Base64.getDecoder().decode(proof.token()), subject.digest());
      if (options.authorities().isEmpty()) {
        token.signer(List.of());
        String reason =
            "the token has the same digest, but no authority's certificate was given, so anyone could have made it";
        return new AnchorFinding(method, subject, NOT_CHECKED, reason, false, token.time(), null);
      }
      String authority =
          token.trustedSigner(options.authorities()).getSubjectX500Principal().getName();
      String reason = "a trusted authority saw this digest by " + token.time();
      return new AnchorFinding(method, subject, VERIFIED, reason, false, token.time(), authority);
    } catch (FormatException e) {
      AnchorFinding failed = new AnchorFinding(method, subject, FAILED, Findings.reason(e));
      if (e.rule().equals(TimestampToken.UNTRUSTED)) {
        strangers.add(failed);
      }
      return failed;
    } catch (LinkageError e) {
      return new AnchorFinding(
          method,
          subject,
          NOT_CHECKED,
          "checking a token needs org.bouncycastle:bcpkix-jdk18on, in the version of bcprov");
    }
  }

  /** An issuer may use several authorities, of which each reader trusts another. */
  private List<AnchorFinding> excuseStrangers(List<AnchorFinding> anchors) {
    Shown shown = Shown.by(Anchor.Method.RFC3161, anchors);
    String reason = "its authority is not trusted, and a trusted one's token covers as much";
    return anchors.stream()
        .map(
            anchor ->
                strangers.contains(anchor) && shown.covers(anchor.subject())
                    ? new AnchorFinding(anchor.method(), anchor.subject(), NOT_CHECKED, reason)
                    : anchor)
        .toList();
  }

  /** A caller who names witnesses wants their word, and must hear where that ends. */
  private List<Finding> demand(
      List<AnchorFinding> all, Anchor.Method method, String named, String kind) {
    List<AnchorFinding> anchors = all.stream().filter(anchor -> anchor.method() == method).toList();
    if (anchors.isEmpty()) {
      return List.of(notShown(ABSENT, named + ", and there is no " + kind + " to check"));
    }
    List<Finding> findings = new ArrayList<>();
    Shown shown = Shown.by(method, anchors);
    for (AnchorFinding anchor : anchors) {
      if (!shown.covers(anchor.subject())) {
        CheckOutcome outcome = anchor.outcome() == FAILED ? NOT_CHECKED : anchor.outcome();
        findings.add(notShown(outcome, named + ", and a " + kind + " is not verified"));
      }
    }
    if (shown.subjects.isEmpty()) {
      return findings;
    }
    if (result.job() != null && shown.lines < result.job().entries()) {
      findings.add(
          beyondReach(
              "no verified " + kind + " covers the job from line " + (shown.lines + 1) + " on"));
    }
    if (result.findings().list().stream()
        .map(Finding::check)
        .anyMatch(Code.WITHHELD.text()::equals)) {
      findings.add(
          beyondReach("no " + kind + " covers the time of a line whose payload is withheld"));
    }
    return findings;
  }

  private static Finding beyondReach(String reason) {
    return Code.ANCHOR_REACH.finding(ABSENT, Verdict.VERIFIED, reason);
  }

  /** What the verified anchors of one kind cover. A longer prefix makes up for a shorter one. */
  private record Shown(Set<Anchor.Subject> subjects, long lines) {
    static Shown by(Anchor.Method method, List<AnchorFinding> anchors) {
      Set<Anchor.Subject> subjects = new HashSet<>();
      long lines = 0;
      for (AnchorFinding anchor : anchors) {
        if (anchor.method() == method && anchor.outcome() == VERIFIED) {
          subjects.add(anchor.subject());
          if (anchor.subject() instanceof Anchor.Prefix prefix) {
            lines = Math.max(lines, prefix.entries());
          }
        }
      }
      return new Shown(subjects, lines);
    }

    boolean covers(Anchor.Subject subject) {
      return subject instanceof Anchor.Prefix prefix
          ? prefix.entries() <= lines
          : subjects.contains(subject);
    }
  }

  private static Finding notShown(CheckOutcome outcome, String reason) {
    return Code.ANCHOR.finding(outcome, Verdict.INTACT, reason);
  }
}
