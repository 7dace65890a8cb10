package dev.aer1.cli.gateway;

import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Request;

/** Keeps out requests from web pages, and those in which a call could pass unseen. */
final class RequestFilter {
  static final String PATH = "/mcp";

  private static final String LOOPBACK = "(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?";
  private static final Pattern HOST = Pattern.compile("(?i)" + LOOPBACK);
  private static final Pattern ORIGIN = Pattern.compile("(?i)https?://" + LOOPBACK);
  private static final Pattern IDENTITY = Pattern.compile("(?i)identity");
  private static final Pattern OTHER_CHARSET =
      Pattern.compile("(?i)charset(?!=(utf-?8|\"utf-?8\")\\s*(;|$))");
  private static final Set<String> METHODS = Set.of("POST", "GET", "DELETE", "OPTIONS");

  private RequestFilter() {}

  /** Returns the body of a request that may go on. Only a POST has any. */
  static byte[] admit(Request request) throws HttpRefusal, IOException {
    HttpFields headers = request.getHeaders();
    require(
        headers.contains("Host") && allMatch(headers, "Host", HOST),
        403,
        "the request's Host is not localhost");
    require(allMatch(headers, "Origin", ORIGIN), 403, "the request's Origin is not localhost");
    require(PATH.equals(request.getHttpURI().getPath()), 404, "the gateway serves only " + PATH);
    require(METHODS.contains(request.getMethod()), 405, "MCP does not use the request's method");
    require(
        allMatch(headers, "Content-Encoding", IDENTITY),
        415,
        "the request is compressed, so its calls cannot be recorded");
    require(
        headers.getValuesList("Content-Type").stream().noneMatch(OTHER_CHARSET.asPredicate()),
        415,
        "the request's charset is not UTF-8");

    String tooLarge = "the request is larger than " + (Gateway.FRAME_BYTES >> 20) + " MiB";
    require(request.getLength() <= Gateway.FRAME_BYTES, 413, tooLarge);
    byte[] body = Request.asInputStream(request).readNBytes(Gateway.FRAME_BYTES + 1);
    require(body.length <= Gateway.FRAME_BYTES, 413, tooLarge);
    require(body.length == 0 || request.getMethod().equals("POST"), 400, "only a POST has a body");
    return body;
  }

  private static boolean allMatch(HttpFields headers, String name, Pattern pattern) {
    return headers.getValuesList(name).stream().allMatch(pattern.asMatchPredicate());
  }

  private static void require(boolean holds, int status, String otherwise) throws HttpRefusal {
    if (!holds) {
      throw new HttpRefusal(status, otherwise);
    }
  }
}
