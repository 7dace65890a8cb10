package dev.aer1.server.routes;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.PublicIndex;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.ShareLinks;
import dev.aer1.server.state.StoredJob;
import dev.aer1.server.write.AnchorUploads;
import dev.aer1.server.write.Logging;
import dev.aer1.server.write.Publishing;
import dev.aer1.server.write.RemovalUploads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The routes under {@code /api/jobs}, by which a token works on its own jobs. */
public final class OwnerRoutes {
  private static final int UPLOAD_BYTES = 16 << 20;
  private static final int OPTIONS_BYTES = 4 << 10;
  private static final int JOBS_PER_PAGE = 200;

  private final Jobs jobs;
  private final ShareLinks links;
  private final PublicIndex index;
  private final Logging logging;
  private final Urls urls;
  private final JobStatus status;
  private final Publishing publishing;
  private final AnchorUploads anchors;

  public OwnerRoutes(ServerState state, Logging logging, Urls urls) {
    this.jobs = state.jobs();
    this.links = state.links();
    this.index = state.index();
    this.logging = logging;
    this.urls = urls;
    this.status = new JobStatus(jobs, urls);
    this.publishing = new Publishing(state);
    this.anchors = new AnchorUploads(jobs);
  }

  public void addTo(Router router, TokenAccess access) {
    String job = "/api/jobs/{job}";
    router.add("GET", "/api/jobs", access.read(this::list));
    router.add("POST", "/api/removals", access.write(RemovalUploads.UPLOAD_BYTES, this::remove));
    router.add("GET", job, access.read(this::show));
    router.add("DELETE", job, access.write(this::unpublish));
    router.add("GET", job + "/download", access.read(this::download));
    router.add("POST", job + "/lines", access.write(UPLOAD_BYTES, this::publish));
    router.add("GET", job + "/anchors", access.read(this::downloadAnchors));
    router.add(
        "POST", job + "/anchors", access.write(AnchorUploads.UPLOAD_BYTES, this::addAnchors));
    router.add("POST", job + "/close", access.write(this::close));
    router.add("PUT", job + "/public", access.write(this::makePublic));
    router.add("DELETE", job + "/public", access.write(this::makePrivate));
    router.add("POST", job + "/links", access.write(OPTIONS_BYTES, this::share));
    router.add("GET", job + "/links", access.read(this::listLinks));
    router.add("DELETE", job + "/links", access.write(this::revokeLinks));
    router.add("DELETE", job + "/links/{id}", access.write(this::revokeLink));
  }

  private void list(Exchange exchange, Token token) throws IOException {
    String after = exchange.query("after").orElse("");
    List<String> ids =
        jobs.ids(token.name()).stream().filter(id -> id.compareTo(after) > 0).toList();
    List<Json> page = new ArrayList<>();
    for (String id : ids.subList(0, Math.min(ids.size(), JOBS_PER_PAGE))) {
      Optional<OwnedJob> job = jobs.find(token.name(), id);
      if (job.isPresent()) {
        status.ifAny(job.get()).ifPresent(page::add);
      }
    }
    JsonObject.Builder answer = JsonObject.builder().put("jobs", new JsonArray(page));
    if (ids.size() > JOBS_PER_PAGE) {
      answer.put("next", ids.get(JOBS_PER_PAGE - 1));
    }
    exchange.json(200, answer.build());
  }

  private void show(Exchange exchange, Token token) throws IOException {
    exchange.json(200, status.of(job(exchange, token)));
  }

  private void download(Exchange exchange, Token token) throws IOException {
    OwnedJob job = job(exchange, token);
    exchange.tellOfAnchors(jobs.anchors(job)::read);
    exchange.download(job.id(), jobs.open(job).lines());
  }

  private void publish(Exchange exchange, Token token, byte[] body) throws IOException {
    Publishing.Result result = publishing.publish(token, exchange.parameter("job"), body);
    exchange.json(200, status.of(result.job()).with("added", JsonNumber.of(result.added())));
  }

  private void remove(Exchange exchange, Token token, byte[] body) throws IOException {
    exchange.json(200, JsonObject.builder().put("removed", publishing.remove(token, body)).build());
  }

  private void downloadAnchors(Exchange exchange, Token token) throws IOException {
    exchange.anchors(jobs.anchors(job(exchange, token)).read());
  }

  private void addAnchors(Exchange exchange, Token token, byte[] body) throws IOException {
    OwnedJob job = job(exchange, token);
    anchors.take(job, body);
    exchange.json(200, status.of(job));
  }

  private void unpublish(Exchange exchange, Token token) throws IOException {
    publishing.unpublish(
        token,
        jobs.find(token.name(), exchange.parameter("job")).orElseThrow(ApiException::notFound));
    exchange.empty(204);
  }

  private void close(Exchange exchange, Token token) throws IOException {
    exchange.json(200, status.of(logging.close(job(exchange, token))));
  }

  private void makePublic(Exchange exchange, Token token) throws IOException {
    exchange.json(200, status.of(index.makePublic(job(exchange, token))));
  }

  private void makePrivate(Exchange exchange, Token token) throws IOException {
    exchange.json(200, status.of(jobs.update(job(exchange, token), job -> job.withPublic(false))));
  }

  private void share(Exchange exchange, Token token, byte[] body) throws IOException {
    OwnedJob job = job(exchange, token);
    Optional<String> receiptId = receiptIdIn(body);
    Receipt receipt = null;
    if (receiptId.isPresent()) {
      try (StoredJob stored = jobs.open(job)) {
        receipt =
            stored
                .latest(r -> r.id().equals(receiptId.get()), Long.MAX_VALUE)
                .orElseThrow(ApiException::receiptNotFound);
      }
    }
    String secret = links.create(job, receipt);
    JsonObject link = links.resolve(secret).orElseThrow(ApiException::notFound).toJson();
    exchange.json(201, link.with("url", new JsonString(urls.link(secret))));
  }

  /** A slip in the body must not share a whole job where one receipt was meant. */
  private static Optional<String> receiptIdIn(byte[] body) {
    try {
      JsonObject options = body.length == 0 ? JsonObject.EMPTY : JsonReader.record(body);
      if (options.without("receipt_id").size() > 0) {
        throw Code.BAD_REQUEST.because("the body may have receipt_id and nothing else");
      }
      return options.size() == 0
          ? Optional.empty()
          : Optional.of(options.requiredText("receipt_id"));
    } catch (FormatException e) {
      throw Code.BAD_REQUEST.because("the body is not {\"receipt_id\": ID}: " + e.getMessage());
    }
  }

  private void listLinks(Exchange exchange, Token token) throws IOException {
    List<Json> working =
        links.list(job(exchange, token)).stream().<Json>map(ShareLinks.ShareLink::toJson).toList();
    exchange.json(200, JsonObject.builder().put("links", new JsonArray(working)).build());
  }

  private void revokeLinks(Exchange exchange, Token token) throws IOException {
    jobs.update(job(exchange, token), OwnedJob::withoutLinks);
    exchange.empty(204);
  }

  private void revokeLink(Exchange exchange, Token token) throws IOException {
    links.revoke(job(exchange, token), exchange.parameter("id"));
    exchange.empty(204);
  }

  private OwnedJob job(Exchange exchange, Token token) throws IOException {
    return status.existing(token, exchange.parameter("job"));
  }
}
