package dev.aer1.verify;

import dev.aer1.model.FormatException;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.check.TrustedKey;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.TlogProof;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a job that has been read to the proofs that it is in a ledger. */
record ProofCheck(List<Given> proofs, @Nullable Policy policy) {
  static final ProofCheck NONE = new ProofCheck(List.of(), null);

  /** A proof, and whether it only came with the input. */
  record Given(TlogProof proof, boolean enclosed) {}

  ProofCheck plus(TlogProof proof, boolean enclosed) {
    List<Given> more = new ArrayList<>(proofs);
    more.add(new Given(proof, enclosed));
    return new ProofCheck(List.copyOf(more), policy);
  }

  /** Adds the lines whose seals the check needs. */
  Set<Long> extend(Set<Long> positions) {
    Set<Long> all = new HashSet<>(positions);
    for (Given given : proofs) {
      try {
        all.addAll(List.of(1L, entered(given.proof).lines()));
      } catch (FormatException e) {
        // The check tells of it.
      }
    }
    return Set.copyOf(all);
  }

  List<Finding> check(Result result, Collection<TrustedKey> keys) {
    List<Finding> findings = new ArrayList<>();
    for (Given given : proofs) {
      try {
        findings.addAll(check(given.proof, given.enclosed && policy == null, result, keys));
      } catch (FormatException e) {
        findings.add(Code.PROOF.failed("the proof does not hold: " + Findings.reason(e)));
      }
    }
    if (policy != null && proofs.isEmpty()) {
      findings.add(Code.WITNESSES.notChecked("a policy was given, but no proof to hold to it"));
    }
    return findings;
  }

  private List<Finding> check(
      TlogProof proof, boolean optional, Result result, Collection<TrustedKey> keys) {
    Checkpoint checkpoint = proof.checkpoint();
    JobHead entered = entered(proof);
    Code.PROOF.require(
        proof.includes(proof.extra()), "its hashes do not lead from its entry to its checkpoint");
    String gap = compare(result, entered);
    if (checkpoint.signer(logKeys(checkpoint.origin(), keys)).isEmpty()) {
      Code.PROOF.require(logs().isEmpty(), "its checkpoint is signed by no log of the policy");
      Code.PROOF.require(optional || keys.isEmpty(), "its checkpoint is signed by no trusted key");
      gap = "no key that was given signed the proof's checkpoint";
    }
    Finding found;
    if (gap == null) {
      found = Code.PROOF.passed("the job is in the ledger " + checkpoint.origin());
    } else if (optional) {
      found = Code.ENCLOSED_PROOF.finding(CheckOutcome.NOT_CHECKED, Verdict.VERIFIED, gap);
    } else {
      found = Code.PROOF.notChecked(gap);
    }
    return policy == null || !policy.needsWitnesses()
        ? List.of(found)
        : List.of(found, witnesses(policy.witnessedAt(checkpoint)));
  }

  private static JobHead entered(TlogProof proof) {
    Code.PROOF.require(proof.extra().length > 0, "it has no extra line with a ledger's entry");
    if (LedgerEntry.parse(proof.extra()) instanceof LedgerEntry.OfJob entry) {
      return entry.job();
    }
    throw Code.PROOF.broken("its entry is not about a job");
  }

  /** Requires that the job is the one entered, and says what that leaves open, if anything. */
  private static @Nullable String compare(Result result, JobHead entered) {
    Map<Long, String> seals = result.evidence().seals();
    Report.Job job = result.job();
    if (!result.findings().isSound()) {
      return "the input is broken, so it is not compared with the proof";
    } else if (job == null || result.kind() != Report.Kind.JOURNAL || !seals.containsKey(1L)) {
      return "a proof is compared only with a journal from its line 1";
    }
    long lines = entered.lines();
    Code.PROOF.require(
        entered.name().equals(seals.get(1L)), "it is another job's, or line 1 was rewritten");
    Code.PROOF.require(
        job.entries() >= lines, "the ledger has " + lines + " lines, so the job was cut short");
    Code.PROOF.require(
        entered.seal().equals(seals.get(lines)),
        "line " + lines + " is not the one in the ledger, so the job was rewritten");
    return job.entries() == lines
        ? null
        : "the proof covers only the first " + lines + " of " + job.entries() + " lines";
  }

  /** Returns the policy's keys for an origin or, if it lists no logs, the trusted ones. */
  private List<VerifyingKey> logKeys(String origin, Collection<TrustedKey> trusted) {
    List<VerifyingKey> keys = new ArrayList<>();
    for (NoteKey log : logs()) {
      if (log.name().equals(origin)) {
        keys.add(log.key());
      }
    }
    for (TrustedKey key : trusted) {
      if (key.revoked()) {
        keys.remove(key.key());
      } else if (logs().isEmpty()) {
        keys.add(key.key());
      }
    }
    return keys;
  }

  private List<NoteKey> logs() {
    return policy == null ? List.of() : policy.logs();
  }

  private static Finding witnesses(Optional<Instant> time) {
    return time.isPresent()
        ? Code.WITNESSES.passed("a quorum of witnesses cosigned the checkpoint at " + time.get())
        : Code.WITNESSES.notChecked(
            "the proof's checkpoint lacks the cosignatures of the policy's quorum");
  }
}
