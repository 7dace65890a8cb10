package dev.aer1.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.server.html.Notice;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.verify.Anchors;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * One request and its answer. Routes see the HTTP server only through this. A route only chooses
 * the answer, which is sent once the route has returned.
 */
public final class Exchange {
  public static final String JSON = "application/json";
  static final String JSON_LINES = "application/jsonl";

  private static final long MOST_DISCARDED = 32 << 20;

  /** The connection failed, which is no fault of the server's and leaves no one to answer. */
  static final class ClientGone extends IOException {
    private static final long serialVersionUID = 1;

    ClientGone(IOException cause) {
      super(cause);
    }
  }

  /** An answer's content, and how many bytes of memory it takes until it is sent. */
  record Body(InputStream content, long length, long memory) {
    static Body of(byte[] bytes) {
      return new Body(new ByteArrayInputStream(bytes), bytes.length, bytes.length);
    }
  }

  private final Request request;
  private final Response response;
  private Map<String, String> parameters = Map.of();
  private Body body = Body.of(new byte[0]);

  Exchange(Request request, Response response) {
    this.request = request;
    this.response = response;
    // A URL here may be a secret, and what it shows can be revoked at any moment.
    set("Cache-Control", "no-store");
    set("Referrer-Policy", "no-referrer");
    set("X-Robots-Tag", "noindex, nofollow");
    set("X-Content-Type-Options", "nosniff");
    set("X-Frame-Options", "DENY");
    set("Content-Security-Policy", "default-src 'none'");
  }

  public String method() {
    return request.getMethod();
  }

  /** Splits before it decodes, so that a job's id may hold a slash. */
  public List<String> segments() {
    return Arrays.stream(request.getHttpURI().getPath().split("/"))
        .skip(1)
        .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
        .toList();
  }

  void matched(Map<String, String> values) {
    parameters = values;
  }

  public String parameter(String name) {
    return requireNonNull(parameters.get(name));
  }

  public Optional<String> optionalParameter(String name) {
    return Optional.ofNullable(parameters.get(name));
  }

  public Optional<String> query(String name) {
    try {
      return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
    } catch (RuntimeException malformed) {
      throw Code.BAD_REQUEST.because("the query is not percent-encoded UTF-8");
    }
  }

  /** Returns the query as it was sent, with its question mark, or no text. */
  public String rawQuery() {
    String query = request.getHttpURI().getQuery();
    return query == null ? "" : "?" + query;
  }

  /** Returns each value that was sent under the name: others on this host can set cookies too. */
  public List<String> cookies(String name) {
    return Request.getCookies(request).stream()
        .filter(cookie -> cookie.getName().equals(name))
        .map(HttpCookie::getValue)
        .toList();
  }

  /** Reads the body as a browser's form. */
  public Map<String, String> form(int limit) throws IOException {
    Map<String, String> fields = new HashMap<>();
    String text = new String(body(limit), UTF_8);
    try {
      UrlEncoded.decodeTo(text, fields::put, UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw Code.BAD_REQUEST.because("the form is not percent-encoded UTF-8");
    }
    return fields;
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(request.getHeaders().get(name));
  }

  /** Returns the most bytes that {@link #body} may come to hold. */
  public int bodyBound(int limit) {
    if (request.getLength() > limit) {
      throw tooLarge(limit);
    }
    return request.getLength() < 0 ? limit : (int) request.getLength();
  }

  public byte[] body(int limit) throws ClientGone {
    if (!header("Content-Encoding").orElse("identity").equalsIgnoreCase("identity")) {
      throw Code.BAD_REQUEST.because("the body must not be compressed");
    }
    try {
      byte[] bytes = Content.Source.asInputStream(request).readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw tooLarge(limit);
      }
      return bytes;
    } catch (IOException e) {
      throw new ClientGone(e);
    }
  }

  /**
   * Ends the exchange once the rest of the body has passed, which holds no thread. Many clients
   * read no answer until they have sent all, and would otherwise miss a refusal's reason.
   */
  void endAfterBody(Callback done) {
    if (request.getLength() <= MOST_DISCARDED && header("Expect").isEmpty()) {
      Content.Source.consumeAll(request, Callback.from(done::succeeded));
    } else {
      done.succeeded();
    }
  }

  public void set(String header, String value) {
    response.getHeaders().put(header, value);
  }

  public void allowIndexing() {
    response.getHeaders().remove("X-Robots-Tag");
  }

  public void empty(int status) {
    response.setStatus(status);
  }

  public void redirect(String location) {
    set("Location", location);
    empty(303);
  }

  public void json(int status, Json json) {
    send(status, JSON, JsonForm.LOSSLESS.write(json));
  }

  /** Tells whether a person's browser asks, and not a program. */
  public boolean wantsPage() {
    return header("Accept").orElse("").contains("text/html");
  }

  public void notice(int status, Notice notice) {
    response.getHeaders().remove("Content-Disposition");
    set("Content-Security-Policy", Notice.POLICY);
    send(status, "text/html; charset=utf-8", notice.html());
  }

  public void send(int status, String type, byte[] bytes) {
    answer(status, type, Body.of(bytes));
  }

  /** A client that hears of anchors fetches them, and then the record, which has all they cover. */
  public void tellOfAnchors(Capacity.Task<List<Anchor>> kept) throws IOException {
    try {
      if (kept.run().isEmpty()) {
        return;
      }
    } catch (FormatException damaged) {
      // The record can be had all the same, and the request for the anchors fails.
    }
    set("Aer1-Anchors", "true");
  }

  public void anchors(List<Anchor> anchors) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    anchors.forEach(anchor -> lines.writeBytes(Anchors.line(anchor)));
    download("anchors", lines.toByteArray());
  }

  public void download(String name, byte[] lines) {
    attach(name + ".jsonl", JSON_LINES, Body.of(lines));
  }

  public void download(String fileName, String type, byte[] bytes) {
    attach(fileName, type, Body.of(bytes));
  }

  /** Answers with so many bytes of a stream, and closes it when the answer has ended. */
  public void download(String fileName, String type, InputStream content, long length) {
    attach(fileName, type, new Body(content, length, 3L * Transfers.CHUNK_BYTES));
  }

  /** Answers with a job's lines, and closes them when the answer has ended. */
  public void download(String jobId, JobLines job) throws IOException {
    try {
      InputStream lines = job.from(1);
      // Read now, while a store that fails can still be reported with a status.
      byte[] start = lines.readNBytes(Transfers.CHUNK_BYTES);
      InputStream all =
          new SequenceInputStream(new ByteArrayInputStream(start), lines) {
            @Override
            public void close() throws IOException {
              job.close();
            }
          };
      download(FileNames.encode(jobId) + ".jsonl", JSON_LINES, all, job.size());
    } catch (IOException | RuntimeException e) {
      job.close();
      throw e;
    }
  }

  Body answer() {
    return body;
  }

  void write(boolean last, byte[] bytes, Callback written) {
    response.write(last, ByteBuffer.wrap(bytes), written);
  }

  /** Closes the connection, which fails a write that waits for the client. */
  void disconnect() {
    request.getConnectionMetaData().getConnection().getEndPoint().close();
  }

  private void attach(String fileName, String type, Body content) {
    set("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
    answer(200, type, content);
  }

  /** With its length stated, a download that breaks off cannot pass for a shorter job. */
  private void answer(int status, String type, Body chosen) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
    response.getHeaders().put(HttpHeader.CONTENT_LENGTH, chosen.length);
    body = chosen;
  }

  private static ApiException tooLarge(int limit) {
    return Code.TOO_LARGE.because("the body is longer than " + limit + " bytes");
  }
}
