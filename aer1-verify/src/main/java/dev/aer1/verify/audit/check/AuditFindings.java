package dev.aer1.verify.audit.check;

import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An audit's findings so far, in bounded memory. Not thread-safe. */
public final class AuditFindings {
  static final int MOST_OF_A_CHECK = 100;

  private final List<AuditFinding> listed = new ArrayList<>();
  private final Map<String, Long> counts = new HashMap<>();
  private Verdict verdict = Verdict.VERIFIED;
  private long unlisted;

  public void add(AuditFinding finding) {
    verdict = verdict.worst(finding.verdict());
    if (counts.merge(finding.verdict() + finding.check(), 1L, Long::sum) <= MOST_OF_A_CHECK) {
      listed.add(finding);
    } else {
      unlisted++;
    }
  }

  public void add(String jobId, AuditFinding about) {
    add(new AuditFinding(about.check(), about.verdict(), about.reason(), Optional.of(jobId)));
  }

  public Verdict verdict() {
    return verdict;
  }

  public long unlisted() {
    return unlisted;
  }

  /** Returns the worst first, and among those the earliest. */
  public List<AuditFinding> list() {
    return listed.stream().sorted(Comparator.comparing(AuditFinding::verdict).reversed()).toList();
  }
}
