package dev.aer1.journal.audit;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.LineStore;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.audit.check.AuditTerms;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.Optional;

/**
 * Checks that a store still has every job that its ledgers tell of, unchanged. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * AuditReport report =
 *     Audit.trusting(publicKey).withCheckpoint(Checkpoint.read(keptFile)).run(store);
 * }</pre>
 *
 * <p>A store can be put back to an older state, ledger and all. So the verdict is {@code verified}
 * only with outside evidence: a {@linkplain #withCheckpoint checkpoint that you kept}, or
 * {@linkplain #withPolicy witnesses}.
 *
 * <p>An audit needs only the right to read, and the store may be written meanwhile. It takes in the
 * store's areas, such as a server's logged jobs. Its memory grows by about 50 bytes for each job.
 */
public final class Audit {
  /** Hears how far an audit has come, on the thread that runs it. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Takes the jobs read so far, and how many the ledgers lead one to expect, which may be fewer.
     */
    void update(long done, long expected);
  }

  private final AuditTerms terms;
  private final WitnessSource witnesses;
  private final Optional<LineStore> archive;
  private final Progress progress;

  private Audit(
      AuditTerms terms, WitnessSource witnesses, Optional<LineStore> archive, Progress progress) {
    this.terms = terms;
    this.witnesses = witnesses;
    this.archive = archive;
    this.progress = progress;
  }

  /** Returns an audit that demands a signature of one of these keys on every job and ledger. */
  public static Audit trusting(VerifyingKey... keys) {
    return trusting(Trust.of(keys));
  }

  /** Returns an audit that demands a trusted signature on every job and ledger. */
  public static Audit trusting(Trust trust) {
    return keyless().with(AuditTerms.trusting(trust));
  }

  /** Returns an audit of hashes and links alone. Its best verdict is {@code intact}. */
  public static Audit keyless() {
    return new Audit(AuditTerms.NONE, WitnessSource.NONE, Optional.empty(), (done, expected) -> {});
  }

  /** Returns a copy that also demands a ledger which extends a checkpoint that you kept. */
  public Audit withCheckpoint(Checkpoint kept) {
    return with(terms.plus(kept));
  }

  /**
   * Returns a copy that demands the policy's logs, and takes a quorum of its witnesses as evidence.
   */
  public Audit withPolicy(Policy policy, WitnessSource witnesses) {
    return new Audit(terms.with(policy), requireNonNull(witnesses), archive, progress);
  }

  /**
   * Returns a copy that demands a timestamp on each ledger, by an authority that these certificates
   * are or vouch for. A timestamp dates a ledger, but is no outside evidence.
   */
  public Audit withAuthorities(Collection<X509Certificate> certificates) {
    return with(terms.withAuthorities(certificates));
  }

  /**
   * Returns a copy that judges only the jobs whose own times, or ledger's times, overlap a period.
   */
  public Audit during(Period period) {
    return with(terms.with(period));
  }

  /** Returns a copy that also holds an archive of retired jobs to the store's ledgers. */
  public Audit withArchive(LineStore archive) {
    return new Audit(terms, witnesses, Optional.of(archive), progress);
  }

  /** Returns a copy that tells of its progress. */
  public Audit withProgress(Progress progress) {
    return new Audit(terms, witnesses, archive, requireNonNull(progress));
  }

  /**
   * Audits a store, on a few threads that end with the call. It waits up to ten seconds for a
   * writer to enter a new job or to finish a removal.
   *
   * @throws IOException if the store cannot be listed or its ledgers cannot be reached, or if the
   *     thread is interrupted. Damage is a finding, and no exception.
   */
  public AuditReport run(JournalStore store) throws IOException {
    return new AuditRun(terms, witnesses, progress, Areas.of(store)).run(archive);
  }

  private Audit with(AuditTerms changed) {
    return new Audit(changed, witnesses, archive, progress);
  }
}
