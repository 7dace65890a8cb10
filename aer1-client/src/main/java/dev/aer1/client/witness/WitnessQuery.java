package dev.aer1.client.witness;

import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.audit.WitnessSource;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Asks a policy's witnesses, for an audit, what they now hold of a ledger. It contacts no other
 * host. Immutable and thread-safe.
 *
 * <pre>{@code
 * Audit.trusting(trust).withPolicy(policy, WitnessQuery.standard()).run(store);
 * }</pre>
 *
 * <p>A witness that does not show its checkpoint is asked to cosign again the one of the size that
 * it has. Only if the store lacks that one is it sent the ledger's latest.
 */
public final class WitnessQuery implements WitnessSource {
  private final Duration timeout;

  private WitnessQuery(Duration timeout) {
    this.timeout = Http.requirePositive("the timeout", timeout);
  }

  /** Returns a query with 10 seconds for each exchange. */
  public static WitnessQuery standard() {
    return within(Endpoint.DEFAULT_TIMEOUT);
  }

  /** Returns a query with this much time for each exchange. */
  public static WitnessQuery within(Duration timeout) {
    return new WitnessQuery(timeout);
  }

  @Override
  public List<WitnessAnswer> ask(Policy policy, StoredLedger ledger) throws IOException {
    List<Policy.Witness> witnesses = policy.witnesses();
    List<Reply<Checkpoint>> replies = Reply.ofEach(witnesses, witness -> held(witness, ledger));
    List<WitnessAnswer> answers = new ArrayList<>();
    for (int i = 0; i < witnesses.size(); i++) {
      try {
        answers.add(WitnessAnswer.of(witnesses.get(i), replies.get(i).get()));
      } catch (IOException e) {
        answers.add(WitnessAnswer.none(witnesses.get(i), String.valueOf(e.getMessage())));
      }
    }
    return answers;
  }

  private Checkpoint held(Policy.Witness witness, StoredLedger ledger) throws IOException {
    URI url = witness.url().orElseThrow(() -> new IOException("the policy gives it no URL"));
    WitnessClient client = new WitnessClient(witness, url, timeout);
    Optional<Checkpoint> shown = client.latest(ledger.origin());
    if (shown.isPresent()) {
      return shown.get();
    }
    Checkpoint ours =
        ledger.checkpoint().filter(it -> it.size() > 0).orElseThrow(WitnessQuery::nothingHeld);
    try {
      return client.add(ours.size(), List.of(), ours);
    } catch (WitnessClient.OtherSize other) {
      if (other.size == 0) {
        throw nothingHeld();
      }
      Checkpoint kept = kept(ledger, other.size);
      try {
        if (kept != null) {
          return client.add(kept.size(), List.of(), kept);
        }
      } catch (WitnessClient.OtherSize movedOn) {
        // A writer is at work, and the witness has its next checkpoint.
      }
      return Submission.send(client, ledger, Math.min(other.size, ours.size()));
    }
  }

  private static @Nullable Checkpoint kept(StoredLedger ledger, long size) throws IOException {
    AtomicReference<@Nullable Checkpoint> found = new AtomicReference<>();
    ledger.forEachCosigned(
        kept -> {
          if (kept.size() == size) {
            found.set(kept);
          }
        });
    return found.get();
  }

  private static IOException nothingHeld() {
    return new IOException("it has cosigned no checkpoint of this ledger");
  }
}
