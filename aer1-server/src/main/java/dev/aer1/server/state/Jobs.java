package dev.aer1.server.state;

import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Every token's jobs. Each token has areas of its own, so no id reaches another's job. */
public final class Jobs {
  private final JournalStore store;
  private final long maxBytes;

  Jobs(JournalStore store, long maxBytes) {
    this.store = store;
    this.maxBytes = maxBytes;
  }

  public List<String> ids(String owner) throws IOException {
    return records(owner).keys();
  }

  /** Finds a job, which may have no lines: one that was unpublished keeps its id and its kind. */
  public Optional<OwnedJob> find(String owner, String id) throws IOException {
    return fault(id).isPresent()
        ? Optional.empty()
        : records(owner).get(id).map(json -> OwnedJob.of(owner, id, json));
  }

  /** Returns a job of this kind, and reserves the id for that kind if it is new. */
  public OwnedJob claim(String owner, String id, OwnedJob.Kind kind) throws IOException {
    Optional<String> fault = fault(id);
    if (fault.isPresent()) {
      throw Code.BAD_REQUEST.because(fault.get());
    }
    Optional<OwnedJob> known = find(owner, id);
    OwnedJob job =
        known.isPresent() ? known.get() : update(OwnedJob.fresh(owner, id, kind), j -> j);
    return job.require(kind);
  }

  /** Changes the job's latest state, which may be newer than the one given. */
  public OwnedJob update(OwnedJob job, UnaryOperator<OwnedJob> change) throws IOException {
    Function<JsonObject, OwnedJob> read = json -> OwnedJob.of(job.owner(), job.id(), json);
    return read.apply(
        records(job.owner())
            .update(job.id(), stored -> change.apply(stored.map(read).orElse(job)).toJson()));
  }

  public JournalStore area(String owner, OwnedJob.Kind kind) {
    return store.area(AreaNames.OF_SERVER + kind.word() + "-" + owner);
  }

  public StoredJob open(OwnedJob job) throws IOException {
    return new StoredJob(area(job.owner(), job.kind()).open(job.id()));
  }

  public AnchorLog anchors(OwnedJob job) {
    return AnchorLog.of(area(job.owner(), job.kind()), job.id());
  }

  public RemovalRecords removals() {
    return new RemovalRecords(store, this);
  }

  /** Adds lines, unless the job has changed since it was opened. */
  public boolean append(OwnedJob job, StoredJob opened, List<byte[]> lines) throws IOException {
    return area(job.owner(), job.kind())
        .append(job.id(), opened.lines().version(), lines)
        .isPresent();
  }

  public boolean fits(long size) {
    return size <= maxBytes;
  }

  public ApiException full() {
    return Code.JOB_FULL.because("a job holds at most " + maxBytes + " bytes; start another");
  }

  private StateTable records(String owner) {
    return new StateTable(store, "jobs-" + owner);
  }

  static Optional<String> fault(String id) {
    if (id.equals(".") || id.equals("..") || id.chars().anyMatch(Character::isISOControl)) {
      return Optional.of("the job id is only dots or has a control character, so no URL names it");
    }
    try {
      FileNames.encode(id);
      return Optional.empty();
    } catch (FormatException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }
}
