package dev.aer1.search.read;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a follower has to remember. It holds nothing of any call's content.
 *
 * @param feed its place among the catalog's changes
 * @param series what it has read, the longest unchanged first
 */
public record FollowCursor(String feed, Map<String, Followed> series) {
  private static final String FORMAT = "aer1-follow/1";

  /**
   * How far one series has been told.
   *
   * @param running the starts that have no result and have not been told
   */
  public record Followed(Progress progress, List<CallRef> running) {}

  /**
   * Reads what {@link #text} wrote. The empty text stands before every call.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  public static FollowCursor parse(String text) {
    Map<String, Followed> series = new LinkedHashMap<>();
    if (text.isEmpty()) {
      return new FollowCursor("", series);
    }
    List<String> lines = text.replace("\uFEFF", "").strip().lines().map(String::strip).toList();
    try {
      int last = lines.size() - 1;
      if (last < 2
          || !lines.get(0).equals(FORMAT)
          || !lines.get(last).equals(checksum(lines.subList(0, last)))) {
        throw new IllegalArgumentException("it is cut short, changed or of another kind");
      }
      for (String line : lines.subList(2, last)) {
        String[] parts = Progress.split(line, "\\|", 3);
        series.put(
            parts[0],
            new Followed(
                Progress.parse(parts[1]),
                Progress.items(parts[2]).stream().map(CallRef::parse).toList()));
      }
      series.values().forEach(read -> read.progress().jobNames().forEach(LineRef::idOf));
      return new FollowCursor(lines.get(1), series);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("this is not a follower's cursor: " + e.getMessage(), e);
    }
  }

  public String text() {
    List<String> lines = new ArrayList<>(List.of(FORMAT, feed));
    series.forEach(
        (name, read) ->
            lines.add(
                name
                    + "|"
                    + read.progress().text()
                    + "|"
                    + read.running().stream().map(CallRef::text).collect(joining(" "))));
    lines.add(checksum(lines));
    return String.join("\n", lines) + "\n";
  }

  private static String checksum(List<String> lines) {
    return Long.toHexString(TextHash.of(String.join("\n", lines)));
  }
}
