package dev.aer1.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.Receipt;
import dev.aer1.server.state.OwnedJob;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;

/**
 * Builds every URL that the server gives out, from its configured base and never from a request.
 */
public final class Urls {
  private final String base;
  private final String origin;

  public Urls(URI uri) {
    String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
    boolean usualPort = uri.getPort() < 0 || uri.getPort() == (scheme.equals("https") ? 443 : 80);
    String host = uri.getHost().toLowerCase(Locale.ROOT);
    origin = scheme + "://" + host + (usualPort ? "" : ":" + uri.getPort());
    base = origin + uri.getRawPath().replaceFirst("/+$", "");
  }

  public String origin() {
    return origin;
  }

  public String of(List<String> segments) {
    StringBuilder url = new StringBuilder(base);
    for (String segment : segments) {
      url.append('/').append(URLEncoder.encode(segment, UTF_8).replace("+", "%20"));
    }
    return url.toString();
  }

  public String link(String secret) {
    return of(List.of("s", secret));
  }

  String publicJob(OwnedJob job) {
    return of(List.of("by", job.owner(), "journal", job.id()));
  }

  public String publicReceipt(OwnedJob job, Receipt receipt) {
    return of(List.of("by", job.owner(), "run", receipt.id()));
  }
}
