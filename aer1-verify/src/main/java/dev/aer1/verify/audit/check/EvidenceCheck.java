package dev.aer1.verify.audit.check;

import static dev.aer1.model.display.Wording.digits;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.verify.anchor.TimestampToken;
import dev.aer1.verify.audit.LedgerSummary.Evidence;
import dev.aer1.verify.audit.LedgerSummary.Source;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Holds a ledger that is sound in itself to the evidence from outside its store. */
record EvidenceCheck(AuditTerms terms, LedgerCheck ledger, Instant now, AuditFindings findings) {
  /** A checkpoint that the ledger extends, and that a witness vouches for up to a time. */
  private record Vouched(long size, Instant reaches) {}

  /** Returns the evidence that covers most. What the ledger contradicts becomes a finding. */
  Optional<Evidence> best(OutsideEvidence offered) {
    for (LedgerEntry.Replaced named : offered.replaced()) {
      if (ledger.reachOf(named.size(), named.root()).isEmpty()) {
        contradicted(named.size(), "the ledger that replaced it");
      }
    }
    List<Evidence> all = new ArrayList<>();
    for (Checkpoint kept : terms.checkpoints()) {
      if (kept.origin().equals(ledger.origin())) {
        ofKept(kept).ifPresent(all::add);
      }
    }
    if (terms.policy().isPresent()) {
      ofWitnesses(terms.policy().get(), offered.answers()).ifPresent(all::add);
      offered.cosigned().forEach(kept -> ofStored(terms.policy().get(), kept).ifPresent(all::add));
    }
    return all.stream()
        .filter(evidence -> evidence.size() > 0)
        .max(Comparator.comparingLong(Evidence::size).thenComparing(Evidence::reaches));
  }

  /** Returns the latest time at which a trusted authority saw a tree that the ledger extends. */
  Optional<Instant> timestamp(List<OutsideEvidence.Stamp> stamps) {
    String problem = "it has none";
    for (int i = stamps.size() - 1; i >= 0; i--) {
      Checkpoint stamped = stamps.get(i).checkpoint();
      try {
        String digest = Sha256.hex(stamped.body().getBytes(UTF_8));
        TimestampToken token =
            TimestampToken.of(Base64.getDecoder().decode(stamps.get(i).token().token()), digest);
        token.trustedSigner(terms.authorities());
        if (ledger.reachOf(stamped).isPresent()) {
          return Optional.of(token.time());
        }
        problem = "its token is for entries that it does not have";
      } catch (FormatException e) {
        problem = String.valueOf(e.getMessage());
      }
    }
    if (!terms.authorities().isEmpty() && ledger.size() > 0) {
      findings.add(
          AuditCode.TIMESTAMP.notShown("no trusted timestamp dates " + ledger + ": " + problem));
    }
    return Optional.empty();
  }

  /** The caller vouches for having kept it, so it counts even if its key was revoked since. */
  private Optional<Evidence> ofKept(Checkpoint kept) {
    Optional<String> fault = terms.signatureFault(kept, true);
    Optional<Instant> reach = ledger.reachOf(kept);
    if (fault.isPresent()) {
      findings.add(
          AuditCode.CHECKPOINT.failed("the given checkpoint of " + ledger + " " + fault.get()));
      return Optional.empty();
    } else if (reach.isEmpty()) {
      contradicted(kept.size(), "the given checkpoint");
    }
    return reach.map(
        time -> new Evidence(Source.CHECKPOINT, kept.size(), noLaterThan(time, now), List.of()));
  }

  private Optional<Evidence> ofWitnesses(Policy policy, List<WitnessAnswer> answers) {
    Map<String, Vouched> byName = new LinkedHashMap<>();
    for (WitnessAnswer answer : answers) {
      weigh(answer).ifPresent(vouched -> byName.put(answer.witness().name(), vouched));
    }
    return quorum(policy, Source.WITNESSES, byName);
  }

  /** Cosignatures in the store roll back with it, so they say nothing of any later time. */
  private Optional<Evidence> ofStored(Policy policy, Checkpoint stored) {
    Map<String, Vouched> byName = new LinkedHashMap<>();
    for (Policy.Witness witness : policy.witnesses()) {
      cosignedAt(stored, witness)
          .flatMap(time -> vouched(stored, time))
          .ifPresent(vouched -> byName.put(witness.name(), vouched));
    }
    return quorum(policy, Source.COSIGNATURES, byName)
        .filter(evidence -> !terms.period().until().isAfter(evidence.reaches()));
  }

  private static Optional<Evidence> quorum(
      Policy policy, Source source, Map<String, Vouched> byName) {
    Function<Policy.Witness, Optional<Vouched>> of =
        witness -> Optional.ofNullable(byName.get(witness.name()));
    Optional<Long> size = policy.quorum(witness -> of.apply(witness).map(Vouched::size));
    return policy
        .quorum(witness -> of.apply(witness).map(Vouched::reaches))
        .map(time -> new Evidence(source, size.orElseThrow(), time, List.copyOf(byName.keySet())));
  }

  /** A witness can accuse a ledger only with a checkpoint that the ledger's own key signed. */
  private Optional<Vouched> weigh(WitnessAnswer answer) {
    String witness = "the witness " + answer.witness().name();
    String problem = answer.problem();
    if (answer.checkpoint().isPresent()) {
      Checkpoint held = answer.checkpoint().get();
      Optional<Vouched> vouched =
          cosignedAt(held, answer.witness()).flatMap(time -> vouched(held, time));
      if (vouched.isPresent()) {
        return vouched;
      } else if (ledger.reachOf(held).isPresent()) {
        problem = "its cosignature is missing or false";
      } else if (isSignedByLedger(held)) {
        contradicted(held.size(), "the checkpoint that " + witness + " holds");
        return Optional.empty();
      } else {
        problem = "it shows other entries, and no trusted key of that ledger signed them";
      }
    }
    findings.add(
        AuditCode.WITNESS.remark(witness + " does not vouch for " + ledger + ": " + problem));
    return Optional.empty();
  }

  private boolean isSignedByLedger(Checkpoint held) {
    return held.origin().equals(ledger.origin())
        && (terms.isSignedByLogOfPolicy(held)
            || (!terms.keys().isEmpty() && terms.signatureFault(held, false).isEmpty()));
  }

  /** A cosignature's time is rounded down to the second. */
  private Optional<Vouched> vouched(Checkpoint checkpoint, Instant cosigned) {
    Instant latest = cosigned.isBefore(now) ? noLaterThan(cosigned.plusSeconds(1), now) : now;
    return ledger
        .reachOf(checkpoint)
        .map(time -> new Vouched(checkpoint.size(), noLaterThan(time, latest)));
  }

  private static Optional<Instant> cosignedAt(Checkpoint checkpoint, Policy.Witness witness) {
    try {
      return checkpoint.cosignedAt(witness.key());
    } catch (FormatException forged) {
      return Optional.empty();
    }
  }

  private void contradicted(long size, String source) {
    String reason =
        size > ledger.size()
            ? "%s was rolled back: it has %s of the %s entries in %s"
                .formatted(ledger, digits(ledger.size()), digits(size), source)
            : "%s was rewritten: its first %s entries are not those in %s"
                .formatted(ledger, digits(size), source);
    findings.add(AuditCode.ROLLBACK.failed(reason));
  }

  private static Instant noLaterThan(Instant time, Instant latest) {
    return time.isAfter(latest) ? latest : time;
  }
}
