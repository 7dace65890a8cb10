package dev.aer1.journal.ledger;

import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The ledger of a journal's issuer. The journal enters what it writes within five seconds, on a
 * thread of its own, so most programs never call this. Thread-safe, and processes may share it.
 *
 * <p>A method throws {@link LedgerException} if the ledger cannot be extended or does not allow
 * what is asked, and any other {@link IOException} if the store or the signer fails.
 */
public interface Ledger {
  /**
   * How this journal's writing of the ledger is going.
   *
   * @param checkpoint the latest that this journal has signed or seen
   * @param lag how long its oldest write has waited for a checkpoint, or zero if none waits
   * @param problem why its last try failed, unless one has worked since
   */
  record Status(Optional<Checkpoint> checkpoint, Duration lag, Optional<String> problem) {}

  /**
   * What came of bringing the ledger up to date.
   *
   * @param entered the count of jobs that got an entry
   * @param refused why each job of this issuer was left out, by id: the first thousand
   */
  record Update(Checkpoint checkpoint, long entered, Map<String, String> refused) {}

  /**
   * Goes through all the store's jobs, enters what the ledger lacks, adds a mark and signs. That
   * takes time in proportion to the store. A job of another issuer is left out, as is one that is
   * damaged, that no trusted key signed, or that has lost what the ledger says it reached.
   */
  Update update() throws IOException;

  /** Returns the checkpoint of an {@link #update}: what an auditor keeps. */
  default Checkpoint checkpoint() throws IOException {
    return update().checkpoint();
  }

  /** Enters what this journal has written, now and not within five seconds. */
  Optional<Checkpoint> flush() throws IOException;

  /** Returns the ledger for reading, unless nothing has been entered yet. */
  Optional<StoredLedger> stored() throws IOException;

  /** Returns its health. This does not touch the store. */
  Status status();

  /**
   * Tells a listener of each checkpoint that this journal signs, once that is durable. The ledger
   * waits for the listener, so it should be quick. What it throws is logged.
   */
  void onCheckpoint(Consumer<Checkpoint> listener);

  /**
   * Enters that payloads of closed jobs are about to be erased, and erases nothing. Lines that are
   * entered already get no second entry. If one job is refused, none is entered.
   *
   * @param lines by job id
   * @return a checkpoint that covers the entries
   */
  Checkpoint enterErased(Map<String, List<LineRange>> lines, String reason) throws IOException;

  /**
   * Enters that closed jobs are about to be deleted, and deletes nothing. A job that is entered
   * already gets no second entry, and may be gone. If one job is refused, none is entered.
   *
   * @return a checkpoint that covers the entries
   */
  Checkpoint enterRetired(Collection<String> jobIds, String reason) throws IOException;

  /**
   * Requires that the ledger extends a checkpoint of its own, such as a witness has. If not, that
   * is proof of a rollback, and no writer signs again until {@link #restart}.
   *
   * @throws LedgerException with {@code ROLLED_BACK} then, or with {@code REFUSED} and no effect if
   *     the checkpoint is of another ledger or no trusted key signed it
   */
  void requireExtends(Checkpoint own) throws IOException;

  /**
   * Gives the ledger up, and starts one that names it and adopts the jobs as they now are. It is
   * the step after a backup was restored. Every later audit reports the break.
   */
  Update restart() throws IOException;

  /**
   * Signs the ledger with this journal's key, after the key that signed it was revoked. All its
   * entries are first checked against a checkpoint from outside the store, whose signature no
   * longer matters. Entries past that checkpoint rest on the store alone, so use a late one.
   */
  Checkpoint signAnew(Checkpoint evidence) throws IOException;
}
