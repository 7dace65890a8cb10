package dev.aer1.journal.removal;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.LineStore;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Expected;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.line.Hashes;
import dev.aer1.verify.read.JournalReader;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A job that verifies, and is as the ledger says. Only such a job may lose anything, so that no
 * removal hides tampering.
 *
 * @param withheld the lines that have no payload
 */
record RemovableJob(Report.Job end, BitSet withheld, Account account) {
  static RemovableJob of(LineStore store, String id, Trust trust, Account account)
      throws IOException, Refusal {
    try (JobLines job = store.open(id)) {
      Report report = Verifier.trusting(trust).expecting(Expected.job(id)).verify(job.from(1));
      for (Finding finding : report.reasons()) {
        if (finding.verdict() != Verdict.INTACT) {
          throw new Refusal("does not verify: " + finding.reason());
        }
      }
      Report.Job end = report.job().orElseThrow(() -> new Refusal("is no journal"));
      BitSet withheld = new BitSet();
      try (Stream<Receipt> lines = JournalReader.read(job.from(1))) {
        for (Iterator<Receipt> each = lines.iterator(); each.hasNext(); ) {
          Receipt line = each.next();
          Link link = line.link().orElseThrow();
          withheld.set(Math.toIntExact(link.seq()), !line.toJson().has(Members.CANONICAL_BYTES));
          Set<String> seals = account.seals.get(link.seq());
          if (seals != null && !seals.equals(Set.of(Hashes.seal(line)))) {
            throw new Refusal("has another entry " + link.seq() + " than the ledger says");
          }
        }
      }
      RemovableJob checked = new RemovableJob(end, withheld, account);
      if (!account.seals.isEmpty()) {
        checked.requireNothingLost();
      }
      return checked;
    }
  }

  String id() {
    return end.id();
  }

  /** Returns the lines whose erasure is entered and not yet done. */
  BitSet due() {
    return Positions.without(Positions.of(account.erased, end.entries()), withheld);
  }

  private void requireNothingLost() throws Refusal {
    long reached = Collections.max(account.seals.keySet());
    BitSet lost = Positions.without(withheld, Positions.of(account.erased, end.entries()));
    lost.andNot(Positions.of(account.adoptedWithout, end.entries()));
    if (reached > end.entries()) {
      throw new Refusal("has " + end.entries() + " entries, and the ledger says " + reached);
    } else if (!lost.isEmpty()) {
      throw new Refusal(
          "lacks the payload of entry " + lost.nextSetBit(0) + ", and the ledger does not say why");
    }
  }
}
