package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.FileNames;
import java.net.URLEncoder;

/**
 * The paths of the console's views. They have no host, so they hold behind a proxy or a tunnel.
 *
 * @param home the overview's path, under which all others lie
 */
record Links(String home) {
  String jobs(ListFilter filter) {
    return home + "/jobs" + filter.query();
  }

  String calls(ListFilter filter) {
    return home + "/calls" + filter.query();
  }

  String csv(ListFilter filter) {
    return home + "/calls.csv" + filter.query();
  }

  String audit() {
    return home + "/audit";
  }

  String job(Source source, String id) {
    String area = source.area().isEmpty() ? "" : "/areas/" + segment(source.area());
    return home + area + "/jobs/" + segment(id);
  }

  String call(Source source, String jobId, long seq) {
    return job(source, jobId) + "#entry=" + seq;
  }

  /** As a file name, even an id such as {@code ..} is one segment that a browser leaves alone. */
  private static String segment(String id) {
    return URLEncoder.encode(FileNames.encode(id), UTF_8);
  }
}
