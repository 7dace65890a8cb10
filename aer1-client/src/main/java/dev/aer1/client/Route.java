package dev.aer1.client;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.internal.Syntax;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What a URL asks for, and where the bytes to verify are.
 *
 * @param data never a route that only gives the server's own verdict
 * @param id the id that the URL names, or an entry's position, or empty
 * @param page a receipt's page, which must agree with the record
 * @param keys where the server says what the signers' keys are
 */
record Route(
    Subject subject, HttpUrl data, String id, @Nullable HttpUrl page, @Nullable HttpUrl keys) {
  enum Subject {
    RECEIPT,
    ENTRY,
    JOB,
    BUNDLE,
    /** A share link or a file, which names no id. */
    ANYTHING
  }

  private static final int LONGEST_PATH = 1024;

  /** A server may lie under any path, and a token may be named like a route. */
  private static final String ROOT = "(?<root>(?:(?!/by/).)*?(?:/by/[^/]+)?)";

  static final String UUID = "(?<id>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})";
  private static final String ENTRY = "(?:/entries/(?<seq>[1-9]\\d*))?(?<download>/download)?";
  private static final Pattern RECORD =
      Pattern.compile(ROOT + "/api(?:/v2)?/receipt/(?<id>[^/]+)(?:/verify)?");
  private static final Pattern RUN =
      Pattern.compile(ROOT + "/run/" + UUID + "(?<download>/download)?");
  private static final Pattern BUNDLE =
      Pattern.compile(ROOT + "/handover/" + UUID + "(?:\\.json)?");
  private static final Pattern JOURNAL =
      Pattern.compile(ROOT + "/api/journal/(?<id>[^/]+)(?:/verify)?");
  private static final Pattern TIMELINE =
      Pattern.compile(ROOT + "/journal/(?<id>[^/]+)(?<!\\.jsonl)" + ENTRY);
  private static final Pattern SHARED = Pattern.compile("(?<page>.*/s/aer1s_\\w+)" + ENTRY);

  /** Also finds a link that was cut short, or has something stuck to its end. */
  private static final Pattern LINK = Pattern.compile("aer1s_\\w+");

  static Route of(HttpUrl url) {
    if (url.encodedPath().length() > LONGEST_PATH) {
      return file(url);
    }
    String path = url.encodedPath().replaceFirst("/$", "");
    Matcher found = RECORD.matcher(path);
    if (found.matches()) {
      return receipt(at(url, found.group("root")), found.group("id"), url, false);
    } else if (found.usePattern(RUN).matches()) {
      HttpUrl root = at(url, found.group("root"));
      return receipt(root, found.group("id"), null, found.group("download") == null);
    } else if (found.usePattern(BUNDLE).matches()) {
      return bundle(at(url, found.group("root")), found.group("id"));
    } else if (found.usePattern(JOURNAL).matches()) {
      return job(at(url, found.group("root")), found.group("id"));
    } else if (found.usePattern(TIMELINE).matches()) {
      HttpUrl root = at(url, found.group("root"));
      return found.group("seq") == null
          ? job(root, found.group("id"))
          : entry(under(root, "journal/" + found.group("id")), found);
    } else if (found.usePattern(SHARED).matches()) {
      HttpUrl page = at(url, found.group("page"));
      return found.group("seq") == null
          ? new Route(Subject.ANYTHING, under(page, "download"), "", null, under(page, "keys"))
          : entry(page, found);
    }
    return file(url);
  }

  /** Returns where a journal server has the anchors: beside the keys, or else the download. */
  HttpUrl anchors() {
    return requireNonNull((keys == null ? data : keys).resolve("anchors"));
  }

  static Secrets secretsIn(HttpUrl url) {
    return new Secrets(
        LINK.matcher(url.encodedPath()).results().map(link -> link.group()).toList());
  }

  /** Returns the URL without its query or any share link. */
  static String nameOf(HttpUrl url) {
    return Secrets.origin(url) + LINK.matcher(url.encodedPath()).replaceAll("[REDACTED]");
  }

  static Route receipt(HttpUrl root, String id, @Nullable HttpUrl data, boolean withPage) {
    HttpUrl page = under(root, "run/" + Syntax.requireUuid("id", id));
    HttpUrl record = data == null ? under(root, "api/v2/receipt/" + id + "/verify") : data;
    return new Route(Subject.RECEIPT, record, id, withPage ? page : null, under(page, "keys"));
  }

  static Route bundle(HttpUrl root, String id) {
    return new Route(
        Subject.BUNDLE,
        under(root, "handover/" + Syntax.requireUuid("id", id) + ".json"),
        id,
        null,
        null);
  }

  static Route job(HttpUrl root, String encodedId) {
    HttpUrl data = under(root, "api/journal/" + encodedId);
    String id = data.pathSegments().get(data.pathSize() - 1);
    return new Route(Subject.JOB, data, id, null, under(root, "journal/" + encodedId + "/keys"));
  }

  private static Route entry(HttpUrl job, Matcher found) {
    HttpUrl page = under(job, "entries/" + found.group("seq"));
    return new Route(
        Subject.ENTRY,
        under(page, "download"),
        found.group("seq"),
        found.group("download") == null ? page : null,
        under(page, "keys"));
  }

  private static Route file(HttpUrl url) {
    return new Route(Subject.ANYTHING, url, "", null, null);
  }

  private static HttpUrl at(HttpUrl url, String path) {
    return url.newBuilder().encodedPath(path.isEmpty() ? "/" : path).query(null).build();
  }

  private static HttpUrl under(HttpUrl url, String path) {
    return url.newBuilder().addEncodedPathSegments(path).build();
  }

  @Override
  public String toString() {
    return nameOf(data);
  }
}
