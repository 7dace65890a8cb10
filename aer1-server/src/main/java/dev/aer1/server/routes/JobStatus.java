package dev.aer1.server.routes;

import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.removal.Positions;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Tells a token where its jobs stand. A job without lines is as good as unknown. */
public final class JobStatus {
  private final Jobs jobs;
  private final Urls urls;

  public JobStatus(Jobs jobs, Urls urls) {
    this.jobs = jobs;
    this.urls = urls;
  }

  public OwnedJob existing(Token token, String id) throws IOException {
    OwnedJob job = jobs.find(token.name(), id).orElseThrow(ApiException::notFound);
    try (StoredJob stored = jobs.open(job)) {
      if (stored.lines().isEmpty()) {
        jobs.removals().of(job).requireNotRetired();
        throw ApiException.notFound();
      }
      return job;
    }
  }

  public JsonObject of(OwnedJob job) throws IOException {
    return ifAny(job).orElseThrow(ApiException::notFound);
  }

  Optional<JsonObject> ifAny(OwnedJob job) throws IOException {
    try (StoredJob stored = jobs.open(job)) {
      Optional<Receipt> last = stored.last();
      return last.isPresent() ? Optional.of(describe(job, stored, last.get())) : Optional.empty();
    }
  }

  private JsonObject describe(OwnedJob job, StoredJob stored, Receipt last) throws IOException {
    ChainEnd end = ChainEnd.at(last);
    boolean published = job.kind() == OwnedJob.Kind.PUBLISHED;
    List<ErasedLines> erasures = published ? jobs.removals().of(job).erasures() : List.of();
    JsonObject.Builder state =
        JsonObject.builder()
            .put("job_id", job.id())
            .put("kind", job.kind().word())
            .put("entries", end.seq())
            .put("closed", end.closed())
            .put("root_hash", end.digest())
            .put("seal", end.seal())
            .put("withheld", isWithheld(stored, last, erasures))
            .put("erasures", erasures.size())
            .put("anchors", jobs.anchors(job).read().size())
            .put("public", job.isPublic());
    return (job.isPublic() ? state.put("public_url", urls.publicJob(job)) : state).build();
  }

  /** An erased line does not tell whether the job is published without its payloads. */
  private static boolean isWithheld(StoredJob stored, Receipt last, List<ErasedLines> erasures)
      throws IOException {
    long entries = StoredJob.seqOf(last);
    List<LineRange> erased = erasures.stream().flatMap(each -> each.lines().stream()).toList();
    int seq = Positions.of(erased, entries).previousClearBit(Math.toIntExact(entries));
    Optional<Receipt> line =
        seq == entries ? Optional.of(last) : stored.at(seq).map(StoredJob.Line::receipt);
    return line.filter(receipt -> !receipt.toJson().has(Members.CANONICAL_BYTES)).isPresent();
  }
}
