package dev.aer1.journal.write;

import static dev.aer1.journal.write.Pending.NOBODY;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Gap;
import dev.aer1.journal.draft.OwnEntries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What failed to be written and must not be lost: facts, a count of the calls that ran unrecorded,
 * and the closing line, which are written in that order. Not thread-safe.
 */
final class Backlog {
  private final OwnEntries own;
  private List<Pending> facts = new ArrayList<>();
  private @Nullable Gap gap;
  private @Nullable Request close;

  Backlog(OwnEntries own) {
    this.own = own;
  }

  boolean isEmpty() {
    return facts.isEmpty() && gap == null && close == null;
  }

  int facts() {
    return facts.size();
  }

  /** Removes what is to be written next. If that fails, {@link #keep} puts it back. */
  List<Pending> take() {
    List<Pending> next = List.of();
    if (!facts.isEmpty()) {
      next = facts;
      facts = new ArrayList<>();
    } else if (gap != null) {
      next = List.of(Pending.unattended(new Request.Fact(own.gap(gap)), NOBODY, gap));
      gap = null;
    } else if (close != null) {
      next = List.of(Pending.unattended(close, NOBODY, null));
      close = null;
    }
    return next;
  }

  /** Keeps what must not be lost of a failed request. */
  void keep(Pending pending, Result.Failed failed) {
    Request request = pending.request();
    Gap missed = pending.ifMissed();
    boolean outage = failed.reason().reason() == Reason.STORE_FAILED;
    // A gap's own line may have been stored, and must then not be counted again.
    if (missed != null && outage && !(pending.isUnattended() && failed.inDoubt())) {
      gap = gap == null ? missed : gap.and(missed);
    } else if (request instanceof Request.Offer offer) {
      if (failed.inDoubt()) {
        retract(offer, draft -> new Request.FactIfStored(offer.draft().id(), draft));
      }
    } else if (request instanceof Request.Close) {
      close = close == null ? request : close;
    } else if (request.draft() != null) {
      facts.add(Pending.unattended(request, pending.onReceipt(), null));
    }
  }

  /** Follows up an offer whose caller was told that it failed. */
  void retract(Request request, Function<Draft, Request> followUp) {
    if (request instanceof Request.Offer offer && offer.ifUnacknowledged() != null) {
      facts.add(Pending.unattended(followUp.apply(offer.ifUnacknowledged().get()), NOBODY, null));
    }
  }
}
