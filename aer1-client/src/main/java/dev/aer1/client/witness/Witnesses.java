package dev.aer1.client.witness;

import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.LedgerException.Reason;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Has a ledger's checkpoints cosigned by the witnesses of a policy, and contacts no other host.
 * They learn the ledger's name, size and root hash, and nothing of any job. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * Witnesses witnesses = Witnesses.of(Policy.read(file));
 * Journal journal = Journal.builder().store(store).identity(identity).witnesses(witnesses).build();
 * }</pre>
 *
 * <p>Given to a journal, it works on a thread of its own: no tool call waits for it or hears of its
 * failures, which are logged and tried again. Closing the journal waits about one {@link #timeout}
 * for the last checkpoint.
 */
public final class Witnesses implements Witnessing {
  /**
   * What came of asking the witnesses once.
   *
   * @param checkpoint the ledger's latest, with the cosignatures that it got
   * @param witnessed whether a quorum has it; under {@code quorum none}, whether all have
   * @param problems a sentence for each witness that did not cosign
   */
  public record Result(Checkpoint checkpoint, boolean witnessed, List<String> problems) {}

  private final Policy policy;
  private final Duration interval;
  private final Duration timeout;
  private final Consumer<String> failures;
  private final List<WitnessClient> clients = new ArrayList<>();

  private Witnesses(Policy policy, Duration interval, Duration timeout, Consumer<String> failures) {
    this.policy = policy;
    this.interval = Http.requirePositive("the interval", interval);
    this.timeout = timeout;
    this.failures = failures;
    for (Policy.Witness witness : policy.witnesses()) {
      witness.url().ifPresent(url -> clients.add(new WitnessClient(witness, url, timeout)));
    }
    if (clients.isEmpty()
        || (policy.needsWitnesses() && policy.quorum(it -> it.url().map(url -> 1)).isEmpty())) {
      throw new IllegalArgumentException(
          "the policy gives too few witnesses a URL; write them as: witness NAME VKEY URL");
    }
  }

  /**
   * Returns the witnesses of a policy. It contacts no one yet.
   *
   * @throws IllegalArgumentException if a URL is not HTTP, or those with one are no quorum
   */
  public static Witnesses of(Policy policy) {
    return new Witnesses(
        policy,
        Duration.ofSeconds(10),
        Endpoint.DEFAULT_TIMEOUT,
        problem -> LoggerFactory.getLogger(Witnesses.class).warn("{}", problem));
  }

  /**
   * Returns a copy that sends a growing ledger this often. The default is 10 seconds. After a
   * failure the pause doubles, up to 32 times that.
   */
  public Witnesses every(Duration interval) {
    return new Witnesses(policy, interval, timeout, failures);
  }

  /** Returns a copy with this much time for one exchange. The default is 10 seconds. */
  public Witnesses timeout(Duration timeout) {
    return new Witnesses(policy, interval, timeout, failures);
  }

  /** Returns a copy that tells of each new failure in the background here, and does not log it. */
  public Witnesses onFailure(Consumer<String> listener) {
    return new Witnesses(policy, interval, timeout, listener);
  }

  /**
   * Sends a ledger's latest checkpoint to all the witnesses at once, and keeps their cosignatures.
   * A witness's trouble is in the result.
   *
   * @throws LedgerException if the ledger has no checkpoint or cannot go on, as when a witness
   *     proves that it was rolled back
   */
  public Result submit(Ledger ledger) throws IOException {
    StoredLedger stored = ledger.stored().orElse(null);
    if (stored == null || stored.checkpoint().isEmpty()) {
      throw new LedgerException(Reason.REFUSED, "the ledger has no checkpoint yet");
    } else if (stored.isStopped()) {
      throw new LedgerException(Reason.ROLLED_BACK, "the ledger was rolled back, and has stopped");
    } else if (stored.isMoved()) {
      throw new LedgerException(Reason.MOVED, "the ledger goes on in the store it was copied to");
    }
    Checkpoint ours = stored.checkpoint().orElseThrow();
    Optional<Checkpoint> last = stored.lastCosigned().filter(it -> it.size() <= ours.size());
    List<Reply<Checkpoint>> replies =
        Reply.ofEach(clients, it -> Submission.send(it, ledger, stored, sizeAt(it, last)));

    Map<Long, Checkpoint> cosigned = new TreeMap<>();
    List<Policy.Witness> agreed = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (int i = 0; i < clients.size(); i++) {
      Policy.Witness witness = clients.get(i).witness();
      try {
        Checkpoint one = replies.get(i).get();
        cosigned.merge(one.size(), one, (a, b) -> a.with(b.signatures()));
        agreed.add(witness);
      } catch (LedgerException ourFault) {
        throw ourFault;
      } catch (IOException e) {
        problems.add(
            "witness " + Http.brief(witness.name()) + " did not cosign: " + e.getMessage());
      }
    }
    Checkpoint latest = ours;
    for (Checkpoint each : cosigned.values()) {
      latest = keep(stored, last, each);
    }
    boolean witnessed =
        problems.isEmpty()
            || policy.quorum(it -> Optional.of(1).filter(one -> agreed.contains(it))).isPresent();
    return new Result(latest, witnessed, List.copyOf(problems));
  }

  private static long sizeAt(WitnessClient client, Optional<Checkpoint> lastCosigned) {
    return lastCosigned
        .filter(last -> last.signatures().stream().anyMatch(it -> it.names(client.witness().key())))
        .map(Checkpoint::size)
        .orElse(0L);
  }

  /** An idle ledger does not grow while one of its witnesses is tried again and again. */
  private static Checkpoint keep(StoredLedger ledger, Optional<Checkpoint> last, Checkpoint fresh)
      throws IOException {
    Optional<Checkpoint> same = last.filter(kept -> kept.body().equals(fresh.body()));
    Checkpoint all = same.map(kept -> kept.with(fresh.signatures())).orElse(fresh);
    if (same.isEmpty() || all.signatures().size() > same.get().signatures().size()) {
      ledger.keep(all);
    }
    return all;
  }

  @Override
  public Running start(Ledger ledger) {
    return BackgroundWitnessing.start(this, ledger, interval, timeout, failures);
  }
}
