package dev.aer1.verify.check;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the caller wants an input read.
 *
 * @param keys by their ids; none if signatures are not to be checked
 */
public record Options(
    Map<String, TrustedKey> keys, Set<Mode> modes, List<Path> stepReceipts, Query query) {
  /** Each is explained at the method of {@code Verifier} that turns it on. */
  public enum Mode {
    SINGLE_RECEIPT,
    DRAFT_06,
    REFERENCE_PRODUCER
  }

  public static Options trusting(Map<String, TrustedKey> keys) {
    return new Options(keys, Set.of(), List.of(), Query.NOTHING);
  }

  public Options with(Mode mode) {
    Set<Mode> more = EnumSet.of(mode);
    more.addAll(modes);
    return new Options(keys, Set.copyOf(more), stepReceipts, query);
  }

  public Options with(List<Path> stepReceipts, Query query) {
    return new Options(keys, modes, stepReceipts, query);
  }

  public boolean has(Mode mode) {
    return modes.contains(mode);
  }
}
