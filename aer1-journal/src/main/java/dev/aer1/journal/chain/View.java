package dev.aer1.journal.chain;

import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a writer knows of its job at one version.
 *
 * @param fragment what a dead writer left after the last line, which the next line must tell of
 * @param lost this writer's last line, if the job no longer has it
 * @param landed the receipts of this writer's failed writes that reached the store, by id
 */
@SuppressWarnings("ArrayRecordComponent") // Views are never compared.
record View(
    Version version,
    ChainEnd end,
    byte[] fragment,
    @Nullable ChainEnd lost,
    Map<String, Receipt> landed) {
  /** Returns the view of a job in which nothing is amiss. */
  static View of(Version version, ChainEnd end) {
    return new View(version, end, new byte[0], null, Map.of());
  }
}
