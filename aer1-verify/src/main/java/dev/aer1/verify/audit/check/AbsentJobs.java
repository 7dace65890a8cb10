package dev.aer1.verify.audit.check;

import static dev.aer1.model.display.Wording.count;
import static java.util.Objects.requireNonNull;

import dev.aer1.model.display.Wording;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.check.LedgerIndex.Flag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks the jobs that the ledgers tell of and the store did not give. */
record AbsentJobs(LedgerIndex index, List<LedgerCheck> ledgers, AuditFindings findings) {
  /**
   * Returns how many are missing.
   *
   * @param unreadable how many jobs the store has and could not give, which may be the missing ones
   */
  long check(long unreadable, StoreCheck.Hints hints) {
    long missing = rows().filter(this::isMissing).count();
    boolean certain = missing > unreadable;
    Map<Integer, String> ids = certain ? idsOfMissing(hints) : Map.of();
    rows()
        .forEach(
            row -> {
              if (!isMissing(row)) {
                JobAccount job = index.account(row);
                job.conflict()
                    .ifPresent(
                        conflict ->
                            findings.add(
                                AuditCode.CONFLICT.failed(
                                    "the ledger records "
                                        + conflict
                                        + ", of the retired "
                                        + describe(job))));
              } else if (certain && ids.containsKey(row)) {
                findings.add(requireNonNull(ids.get(row)), missing(row));
              } else if (certain) {
                findings.add(missing(row));
              }
            });
    return certain ? missing - unreadable : 0;
  }

  private IntStream rows() {
    return IntStream.rangeClosed(1, index.size())
        .filter(row -> index.has(row, Flag.EXPECTED) && !index.has(row, Flag.FOUND))
        .filter(index::isInPeriod);
  }

  private boolean isMissing(int row) {
    return !index.has(row, Flag.RETIRED);
  }

  private AuditFinding missing(int row) {
    String area = areaOf(row);
    return AuditCode.MISSING_JOB.failed(
        "the %s %s%s, and the ledger records no retirement"
            .formatted(
                describe(index.account(row)),
                index.has(row, Flag.MISPLACED) ? "lies under another name" : "is missing",
                area.isEmpty() ? "" : " (in " + area + ")"));
  }

  private static String describe(JobAccount job) {
    return "job of "
        + count(job.lines(), "line")
        + " that started at "
        + Wording.utc(job.started());
  }

  /** Matches the first missing jobs' last seals with those that the catalog remembers. */
  private Map<Integer, String> idsOfMissing(StoreCheck.Hints hints) {
    Map<Long, Integer> rowsByEnd = new HashMap<>();
    rows()
        .filter(this::isMissing)
        .limit(AuditFindings.MOST_OF_A_CHECK)
        .forEach(
            row ->
                index.account(row).heads().stream()
                    .filter(JobAccount.Head::closed)
                    .forEach(head -> rowsByEnd.put(head.fingerprint(), row)));
    Map<Integer, String> ids = new HashMap<>();
    for (String area : rowsByEnd.values().stream().map(this::areaOf).distinct().toList()) {
      hints.forEachClosed(
          area,
          end -> {
            Integer row = rowsByEnd.get(index.fingerprint(end));
            if (row != null) {
              ids.put(row, end.jobId());
            }
          });
    }
    return ids;
  }

  private String areaOf(int row) {
    return ledgers.get(index.ledgerOf(row)).area();
  }
}
