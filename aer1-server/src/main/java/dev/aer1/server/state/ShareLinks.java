package dev.aer1.server.state;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secret links through which a job, or one of its receipts, is read. */
public final class ShareLinks {
  private static final String PREFIX = "aer1s_";
  private static final long MOST_PER_EPOCH = 10_000;
  private static final Pattern IDS = Pattern.compile("[0-9a-f]{64}");

  /** A link, known by the hash of its secret. Without a receipt's id it is to the whole job. */
  public record ShareLink(
      String id, OwnedJob job, String createdAt, @Nullable String receiptId, long seq) {
    public JsonObject toJson() {
      JsonObject.Builder json = JsonObject.builder().put("id", id).put("created_at", createdAt);
      return (receiptId == null ? json : json.put("receipt_id", receiptId)).build();
    }
  }

  private final StateTable links;
  private final StateTable lists;
  private final Jobs jobs;

  ShareLinks(JournalStore store, Jobs jobs) {
    this.links = new StateTable(store, "links");
    this.lists = new StateTable(store, "job-links");
    this.jobs = jobs;
  }

  /** Returns the new link's secret. */
  public String create(OwnedJob job, @Nullable Receipt receipt) throws IOException {
    OwnedJob counted = jobs.update(job, ShareLinks::counted);
    String secret = Secrets.create(PREFIX);
    String id = Secrets.hash(secret);
    JsonObject.Builder link =
        JsonObject.builder()
            .put("created_at", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())
            .put("epoch", counted.epoch())
            .put("job_id", job.id())
            .put("owner", job.owner())
            .put("revoked", false);
    if (receipt != null) {
      link.put("receipt_id", receipt.id()).put("seq", StoredJob.seqOf(receipt));
    }
    // Listed first, so that no link works which its owner cannot see.
    addToList(listOf(counted), counted.links(), id);
    links.update(id, none -> link.build());
    return secret;
  }

  public Optional<ShareLink> resolve(String secret) throws IOException {
    return working(Secrets.hash(secret));
  }

  public List<ShareLink> list(OwnedJob job) throws IOException {
    List<ShareLink> found = new ArrayList<>();
    for (long number = 1; number <= job.links(); number++) {
      Optional<JsonObject> listed = lists.get(listOf(job) + "-" + number);
      if (listed.isPresent()) {
        working(listed.get().requiredText("id")).ifPresent(found::add);
      }
    }
    return found;
  }

  /** The job's count of links gives each a number, so that no two contend for a key. */
  void addToList(String list, long number, String id) throws IOException {
    lists.update(
        list + "-" + number, stored -> stored.orElse(JsonObject.builder().put("id", id).build()));
  }

  /** Revokes a link, if it is one of this job's. */
  public void revoke(OwnedJob job, String id) throws IOException {
    JsonObject link =
        (IDS.matcher(id).matches() ? links.get(id) : Optional.<JsonObject>empty())
            .filter(json -> json.requiredText("owner").equals(job.owner()))
            .filter(json -> json.requiredText("job_id").equals(job.id()))
            .orElseThrow(ApiException::notFound);
    links.update(id, stored -> stored.orElse(link).with("revoked", JsonLiteral.TRUE));
  }

  private Optional<ShareLink> working(String id) throws IOException {
    JsonObject link = links.get(id).orElse(null);
    if (link == null || link.requiredBoolean("revoked")) {
      return Optional.empty();
    }
    return jobs.find(link.requiredText("owner"), link.requiredText("job_id"))
        .filter(job -> job.epoch() == link.integer("epoch").orElseThrow())
        .map(
            job ->
                new ShareLink(
                    id,
                    job,
                    link.requiredText("created_at"),
                    link.string("receipt_id").orElse(null),
                    link.integer("seq").orElse(0)));
  }

  private static OwnedJob counted(OwnedJob job) {
    if (job.links() >= MOST_PER_EPOCH) {
      throw Code.TOO_MANY_LINKS.because(
          "the job has had " + MOST_PER_EPOCH + " links; revoke them all to make more");
    }
    return job.withOneMoreLink();
  }

  private static String listOf(OwnedJob job) {
    return Secrets.hash(job.owner() + "/" + job.epoch() + "/" + job.id());
  }
}
