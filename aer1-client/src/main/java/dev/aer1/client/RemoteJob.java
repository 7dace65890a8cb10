package dev.aer1.client;

import dev.aer1.client.ClientException.Reason;
import dev.aer1.client.Transport.Kind;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** One of the token's jobs on a journal server, which may not exist yet. Thread-safe. */
public final class RemoteJob {
  static final MediaType LINES = MediaType.get("application/jsonl");
  private static final RequestBody NOTHING = Transport.body(JsonObject.EMPTY);

  private final OwnerApi api;
  private final String id;

  RemoteJob(OwnerApi api, String id) {
    this.api = api;
    this.id = id;
  }

  /** Returns the job's id. */
  public String id() {
    return id;
  }

  /** Returns what the server says of the job, or nothing if it has no such job. */
  public Optional<JobState> state() throws IOException {
    try {
      return Optional.of(api.get(api.url(id), this::stateOf));
    } catch (ClientException e) {
      if (e.reason() == Reason.NOT_FOUND
          && ("not_found".equals(e.code) || "retired".equals(e.code))) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * Uploads the lines that the store durably has and the server lacks, and then the anchors beside
   * them and the job's erasures. It is safe to repeat, and goes on from where any earlier upload
   * ended. The job is private until it is shared.
   *
   * @throws NoSuchFileException if the store has no such job
   * @throws FormatException if the job is damaged
   * @throws ClientException with {@link Reason#CONFLICT} if the job was published with the other
   *     choice of {@link Publish}, or the server's copy is not the beginning of this one
   */
  public JobState publish(JournalStore store, Publish what) throws IOException {
    return new Upload(this, what).run(store, true);
  }

  /**
   * As {@link #publish}, for a job that the server has had. It does not bring back one that its
   * owner has unpublished since, but throws with {@link Reason#NOT_FOUND} and the code {@code
   * unpublished}.
   */
  public JobState extend(JournalStore store, Publish what) throws IOException {
    return new Upload(this, what).run(store, false);
  }

  /**
   * Deletes the server's copy, and ends its links and its public mark. The server will take the
   * same job again, and no other under this id.
   *
   * @throws ClientException with the code {@code unpublish_not_allowed} unless the server's
   *     operator has given the token this right
   */
  public void unpublish() throws IOException {
    api.delete(api.url(id));
  }

  /** Returns the server's copy, to verify or to save. */
  public Remote journal() {
    return new Remote(
        api.transport(),
        new Route(Route.Subject.JOB, api.url(id, "download"), id, null, null),
        true);
  }

  /** Makes a new link to the job, which also shows the lines that come later. */
  public ShareLink share() throws IOException {
    return link(JsonObject.EMPTY);
  }

  /** Makes a new link to one receipt of the job. */
  public ShareLink share(String receiptId) throws IOException {
    return link(
        JsonObject.builder()
            .put("receipt_id", Syntax.requireUuid("receipt_id", receiptId))
            .build());
  }

  /** Returns the links that work, without their URLs. */
  public List<ShareLink> links() throws IOException {
    return api.get(api.url(id, "links"), json -> OwnerApi.items(json, "links", ShareLink::new));
  }

  /** Revokes the link with this {@linkplain ShareLink#id id}. */
  public void revoke(String linkId) throws IOException {
    api.delete(api.url(id, "links", linkId));
  }

  /** Revokes all of the job's links. */
  public void revokeAll() throws IOException {
    api.delete(api.url(id, "links"));
  }

  /** Lets anyone read the job by its id, and lists it for search engines. */
  public JobState makePublic() throws IOException {
    return change("PUT", "public", NOTHING);
  }

  /** Takes the public mark away. Share links go on working. */
  public JobState makePrivate() throws IOException {
    return change("DELETE", "public", null);
  }

  RemovalUpload removals(JournalStore store) {
    return new RemovalUpload(api, store, null);
  }

  JobState append(byte[] lines) throws IOException {
    return change("POST", "lines", RequestBody.create(lines, LINES));
  }

  JobState addAnchors(byte[] lines) throws IOException {
    return change("POST", "anchors", RequestBody.create(lines, LINES));
  }

  private JobState change(String method, String part, @Nullable RequestBody body)
      throws IOException {
    return api.send(method, api.url(id, part), body, Kind.REPEATABLE, this::stateOf);
  }

  private ShareLink link(JsonObject request) throws IOException {
    return api.send(
        "POST",
        api.url(id, "links"),
        Transport.body(request),
        Kind.ONCE,
        json -> {
          json.requiredText("url");
          return new ShareLink(json);
        });
  }

  private JobState stateOf(JsonObject json) {
    JobState state = JobState.of(json);
    if (!state.jobId().equals(id)) {
      throw new FormatException("job_id", "job_id is not the one that was asked for");
    }
    return state;
  }
}
