package dev.aer1.journal.chain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.journal.store.JobLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the logged calls that a job already has under an idempotency key. Each line of the job is
 * searched once, however many calls are looked up.
 */
public final class KeyedCalls {
  // Inside a JSON string the quotes would be escaped, and the payload is base64.
  private static final String CALL_ID = "\"call_id\":\"";
  private static final Pattern SEQ = Pattern.compile("\"seq\":(\\d{1,18})");
  private static final int ID_LENGTH = 36;
  private static final int VERSION_DIGIT = 14;

  private final Map<String, Long> positions = new HashMap<>();
  private final long window;
  private long searched;

  KeyedCalls(long window) {
    this.window = window;
  }

  /** Returns what a report is looked up by. */
  public static String onceAs(String callId, @Nullable String reportId) {
    return reportId == null ? callId : callId + "\"report_id\":\"" + reportId + '"';
  }

  /** Returns the latest line of a report's call, if that line is the same report. */
  Optional<byte[]> lineOf(String onceAs, JobLines job, long entries) throws IOException {
    if (searched != entries) {
      boolean goesOn = searched > 0 && searched < entries;
      InputStream lines = goesOn ? job.from(searched + 1) : job.lastBytes(window);
      BufferedReader reader = new BufferedReader(new InputStreamReader(lines, ISO_8859_1));
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        index(line);
      }
      searched = entries;
    }
    Long position = positions.get(onceAs.substring(0, ID_LENGTH));
    byte[] line = position == null ? new byte[0] : job.at(position);
    String text = new String(line, ISO_8859_1);
    boolean same =
        text.contains(onceAs.substring(0, ID_LENGTH)) && text.contains(onceAs.substring(ID_LENGTH));
    return same ? Optional.of(line) : Optional.empty();
  }

  /** Takes note of lines that follow a position, which spares reading them back. */
  void appended(long after, List<byte[]> lines) {
    if (searched > 0 && searched == after) {
      lines.forEach(line -> index(new String(line, ISO_8859_1)));
      searched += lines.size();
    }
  }

  private void index(String line) {
    int id = line.indexOf(CALL_ID) + CALL_ID.length();
    if (id >= CALL_ID.length() && line.startsWith("8", id + VERSION_DIGIT)) {
      Matcher seq = SEQ.matcher(line);
      if (id + ID_LENGTH <= line.length() && seq.find(Math.max(0, line.indexOf("\"seq\":")))) {
        positions.put(line.substring(id, id + ID_LENGTH), Long.parseLong(seq.group(1)));
      }
    }
  }
}
