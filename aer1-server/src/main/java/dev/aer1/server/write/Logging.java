package dev.aer1.server.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Verbatim;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.PublicIndex;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.StoredJob;
import dev.aer1.server.state.TokenTable;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes agents' reports to jobs that the server signs. */
public final class Logging {
  /** The attribute by which a retry is told from another report under the same key. */
  private static final String DIGEST = "report_digest";

  /** A handle remembers the idempotency keys of its job, so it is weighed by the job's entries. */
  private static final int MOST_ENTRIES_HELD = 1_000_000;

  private static final int WEIGHT_OF_A_HANDLE = 1_000;
  private static final int RETRIES_AT_A_FULL_JOB = 256;

  /** A report's receipt, and the job that has it. */
  public record Result(OwnedJob job, Receipt receipt) {}

  private record Handle(Journal journal, Job writer, OwnedJob job, int entries) {}

  private final Jobs jobs;
  private final PublicIndex index;
  private final ServerIssuer issuer;
  private final LoggedAnchoring anchoring;
  private final @Nullable Witnessing witnesses;
  private final Keep keep;
  private final BiConsumer<String, Throwable> failures;

  /** By token: a journal that writes no job, and enters those of all its handles in the ledger. */
  private final Map<String, Journal> ledgers = new ConcurrentHashMap<>();

  // Each handle has a journal of its own, and neither holds anything open, so it is simply dropped.
  private final Cache<List<String>, Handle> handles =
      Caffeine.newBuilder()
          .maximumWeight(MOST_ENTRIES_HELD)
          .<List<String>, Handle>weigher((key, handle) -> WEIGHT_OF_A_HANDLE + handle.entries)
          .expireAfterAccess(Duration.ofHours(1))
          .executor(Runnable::run)
          .build();

  public Logging(
      ServerState state,
      ServerIssuer issuer,
      LoggedAnchoring anchoring,
      @Nullable Witnessing witnesses,
      Keep keep,
      BiConsumer<String, Throwable> failures) {
    this.failures = failures;
    this.jobs = state.jobs();
    this.index = state.index();
    this.issuer = issuer;
    this.anchoring = anchoring;
    this.witnesses = witnesses;
    this.keep = keep;
  }

  /** Sends the witnesses what an earlier server left unsent. */
  public void resume(TokenTable tokens) throws IOException {
    if (witnesses != null) {
      tokens.list().forEach(token -> ledgers.computeIfAbsent(token.name(), this::ledgerOf));
    }
  }

  /** Returns a live view of the journals that keep the tokens' ledgers. */
  public Collection<Journal> ledgers() {
    return Collections.unmodifiableCollection(ledgers.values());
  }

  public Result log(String owner, LogArguments arguments) throws IOException {
    LoggedCall call = arguments.call(owner, keep);
    Optional<String> digest =
        arguments.key().map(key -> issuer.digest("report", owner + "\0" + arguments.content()));
    if (digest.isPresent()) {
      // With the job's name in the key, equal keys do not link the jobs of two tokens.
      String key = owner + "\0" + arguments.jobId() + "\0" + arguments.key().orElseThrow();
      call = call.key(key).attribute(DIGEST, Verbatim.of(digest.get()));
    }
    Handle handle = handle(owner, arguments.jobId(), arguments.goal());
    Optional<Receipt> earlier = repeatedAtFullJob(handle.job, digest);
    Receipt receipt = earlier.isPresent() ? earlier.get() : handle.writer.log(call);
    // An erased report can no longer be compared, so its key alone makes this a retry.
    if (digest.isPresent() && !hasDigest(receipt, digest.get()) && !Call.of(receipt).isWithheld()) {
      throw Code.IDEMPOTENCY_CONFLICT.because("the job has another report under this key");
    }
    reweigh(handle, receipt.link().orElseThrow().seq());
    return new Result(index.catchUp(handle.job), receipt);
  }

  public OwnedJob close(OwnedJob job) throws IOException {
    handle(job.require(OwnedJob.Kind.LOGGED).owner(), job.id(), "").writer.close();
    handles.invalidate(List.of(job.owner(), job.id()));
    return index.catchUp(job);
  }

  /** Ends the retries of closing lines that the store did not take, and signs the ledgers. */
  public void stop() {
    for (Handle handle : handles.asMap().values()) {
      try {
        handle.journal.close();
      } catch (RecordingException e) {
        failures.accept("a logged job could not be closed", e);
      }
    }
    LoggedAnchoring.closeTogether(ledgers.values(), Journal::close);
  }

  /** A full job refuses all reports but the retries of its last ones, whose answers may be lost. */
  private Optional<Receipt> repeatedAtFullJob(OwnedJob job, Optional<String> digest)
      throws IOException {
    try (StoredJob stored = jobs.open(job)) {
      if (jobs.fits(stored.lines().size())) {
        return Optional.empty();
      }
      long most = digest.isPresent() ? RETRIES_AT_A_FULL_JOB : 0;
      return Optional.of(
          stored
              .latest(receipt -> hasDigest(receipt, digest.orElseThrow()), most)
              .orElseThrow(jobs::full));
    }
  }

  /**
   * Attributes may be stored as pairs, and version 0.1.0 may have redacted the digest and left only
   * a commitment to it.
   */
  private boolean hasDigest(Receipt receipt, String digest) {
    Call call = Call.of(receipt);
    Json attributes = call.payload().get("attributes");
    Json wanted = new JsonString(digest);
    return wanted.equals(call.attributes().get(DIGEST))
        || (attributes instanceof JsonArray pairs
            && pairs.items().stream()
                .anyMatch(item -> item instanceof JsonArray pair && pair.items().contains(wanted)))
        || call.marks().stream().anyMatch(mark -> issuer.isCommittedTo(receipt, mark, wanted));
  }

  private Handle handle(String owner, String id, String goal) throws IOException {
    List<String> key = List.of(owner, id);
    Handle held = handles.getIfPresent(key);
    if (held != null) {
      return held;
    }
    Journal journal =
        issuer
            .journalOn(jobs.area(owner, OwnedJob.Kind.LOGGED))
            .ledgerOf(ledgers.computeIfAbsent(owner, this::ledgerOf))
            .listener(anchoring.listener(owner))
            .build();
    Job writer = journal.job(id, goal, Map.of());
    Handle fresh = new Handle(journal, writer, jobs.claim(owner, id, OwnedJob.Kind.LOGGED), 0);
    return handles.get(key, absent -> fresh);
  }

  private Journal ledgerOf(String owner) {
    JournalListener told =
        new JournalListener() {
          @Override
          public void onLedgerFailure(IOException failure) {
            failures.accept("the ledger of token " + owner + " is behind", failure);
          }
        };
    Journal.Builder journal =
        issuer.journalOn(jobs.area(owner, OwnedJob.Kind.LOGGED)).listener(told);
    return (witnesses == null ? journal : journal.witnesses(witnesses)).build();
  }

  private void reweigh(Handle handle, long seq) {
    // No job is too heavy to keep: without its handle, each write would search all of it.
    int entries = (int) Math.min(seq, MOST_ENTRIES_HELD / 2);
    if (entries > handle.entries + WEIGHT_OF_A_HANDLE) {
      List<String> key = List.of(handle.job.owner(), handle.job.id());
      handles
          .asMap()
          .replace(key, handle, new Handle(handle.journal, handle.writer, handle.job, entries));
    }
  }
}
