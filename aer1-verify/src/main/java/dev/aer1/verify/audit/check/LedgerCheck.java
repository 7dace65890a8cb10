package dev.aer1.verify.audit.check;

import static dev.aer1.model.display.Wording.digits;

import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks one ledger's signature and whole tree as its entries stream by. A live ledger is read in
 * several parts, each from {@link #begin} to {@link #end}. Not thread-safe.
 */
public final class LedgerCheck {
  /** The ledger's first so many entries: their root, and the time up to which they tell of jobs. */
  private record Prefix(Hash root, Instant reaches) {}

  private final StoreCheck store;
  private final String area;
  private final String origin;
  private final String issuer;
  private final int number;
  private final OutsideEvidence offered;
  private final Frontier tree = new Frontier();
  private final Set<Long> wanted = new HashSet<>();
  private final Map<Long, Prefix> prefixes = new HashMap<>();

  private Optional<LedgerEntry> first = Optional.empty();
  private Optional<Instant> lastTime = Optional.empty();
  private Instant marked = Instant.EPOCH;
  private Instant reaches = Instant.EPOCH;
  private long unknownEntries;
  private long coveredSize;
  private boolean broken;

  LedgerCheck(
      StoreCheck store,
      String area,
      String origin,
      String issuer,
      int number,
      OutsideEvidence offered) {
    this.store = store;
    this.area = area;
    this.origin = origin;
    this.issuer = issuer;
    this.number = number;
    this.offered = offered;
    offered.sizes().forEach(wanted::add);
    store.terms().checkpoints().forEach(kept -> wanted.add(kept.size()));
    prefixes.put(0L, new Prefix(Hash.EMPTY, reaches));
  }

  /**
   * Takes the ledger's latest checkpoint, and tells whether it has entries that are worth reading.
   */
  public boolean begin(Checkpoint latest) {
    AuditTerms terms = store.terms();
    Optional<String> fault = broken ? Optional.empty() : terms.signatureFault(latest, false);
    if (fault.isPresent()) {
      fail(AuditCode.LEDGER_SIGNATURE.failed(this + " " + fault.get()));
    } else if (!broken && !terms.fitsPolicy(latest)) {
      fail(
          AuditCode.POLICY.failed(this + " is not signed by the key that the policy gives for it"));
    }
    return !broken && !latest.matches(tree);
  }

  /** Takes the entry at {@link #size}. */
  public void add(byte[] leaf, LedgerEntry entry) {
    if (entry instanceof LedgerEntry.OfJob about) {
      store.enter(this, about);
    } else if (entry instanceof LedgerEntry.Unknown) {
      unknownEntries++;
    }
    first = first.or(() -> Optional.of(entry));
    lastTime = Optional.of(entry.time());
    advanceReach(entry);
    tree.add(Hash.leaf(leaf));
    if (wanted.contains(tree.size())) {
      prefixes.put(tree.size(), new Prefix(tree.root(), reaches));
    }
  }

  /** Takes the same checkpoint as {@link #begin}, after its last entry. */
  public void end(Checkpoint latest) {
    if (!latest.matches(tree)) {
      damaged(this + " was changed: its entries are not those that its checkpoint signs");
    }
  }

  /** Notes that the store cannot give the ledger as it was written. */
  public void damaged(String reason) {
    fail(AuditCode.LEDGER_DAMAGED.failed(reason));
  }

  /** Returns the count of entries so far. */
  public long size() {
    return tree.size();
  }

  /**
   * A mark says that the ledger was up to date. Without one it may have lagged, and is known to
   * have come only as far as the job that it told of last.
   */
  private void advanceReach(LedgerEntry entry) {
    if (entry instanceof LedgerEntry.Mark) {
      marked = entry.time();
      reaches = marked;
    } else if (entry instanceof LedgerEntry.OfJob about) {
      Instant job = Collections.min(List.of(about.job().lastTime(), entry.time()));
      boolean follows = entry instanceof LedgerEntry.Reached || entry instanceof LedgerEntry.Closed;
      reaches = Collections.max(List.of(job, follows ? marked : reaches));
    }
  }

  private void fail(AuditFinding finding) {
    if (!broken) {
      store.findings().add(finding);
    }
    broken = true;
  }

  /** Returns how far a tree reaches, if the ledger extends it. Its size must have been offered. */
  Optional<Instant> reachOf(long size, Hash root) {
    return Optional.ofNullable(prefixes.get(size))
        .filter(prefix -> prefix.root.equals(root))
        .map(Prefix::reaches);
  }

  Optional<Instant> reachOf(Checkpoint checkpoint) {
    return checkpoint.origin().equals(origin)
        ? reachOf(checkpoint.size(), checkpoint.root())
        : Optional.empty();
  }

  /** Weighs the evidence, once all entries are in. */
  LedgerSummary summarize(Instant now) {
    if (broken) {
      return new LedgerSummary(
          origin, issuer, area, false, size(), lastTime, Optional.empty(), Optional.empty());
    } else if (unknownEntries > 0) {
      store
          .findings()
          .add(
              AuditCode.UNKNOWN_ENTRY.notShown(
                  "%s has entries of a kind that this version does not know (%s). Upgrade aer1"
                      .formatted(this, digits(unknownEntries))));
    }
    EvidenceCheck check = new EvidenceCheck(store.terms(), this, now, store.findings());
    Optional<LedgerSummary.Evidence> evidence = check.best(offered);
    coveredSize = evidence.map(LedgerSummary.Evidence::size).orElse(0L);
    return new LedgerSummary(
        origin, issuer, area, true, size(), lastTime, evidence, check.timestamp(offered.stamps()));
  }

  String area() {
    return area;
  }

  String origin() {
    return origin;
  }

  int number() {
    return number;
  }

  boolean isBroken() {
    return broken;
  }

  /** Tells whether a later ledger took over, so that this one tells of no later time. */
  boolean isReplaced() {
    return !offered.replaced().isEmpty();
  }

  Optional<LedgerEntry> first() {
    return first;
  }

  Instant reaches() {
    return reaches;
  }

  /**
   * Returns how many entries the outside evidence covers, once it is {@linkplain #summarize
   * weighed}.
   */
  long coveredSize() {
    return coveredSize;
  }

  @Override
  public String toString() {
    return "the ledger " + origin;
  }
}
