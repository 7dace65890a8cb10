package dev.aer1.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.journal.store.JobBytes;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the logged calls that a job already has under an idempotency key. Each byte of the job is
 * searched once, however many calls are looked up.
 */
final class KeyedCalls {
  // Inside a JSON string the quotes would be escaped, and the payload is base64.
  private static final String MEMBER = "\"call_id\":\"";
  private static final int ID_LENGTH = 36;
  private static final int VERSION_DIGIT = 14;
  private static final int MATCH = MEMBER.length() + ID_LENGTH;
  private static final int CHUNK = 1 << 18;

  private final Map<String, Long> offsets = new HashMap<>();
  private final long window;
  private long searched;

  KeyedCalls(long window) {
    this.window = window;
  }

  /** Returns what a report is looked up by. */
  static String onceAs(String callId, @Nullable String reportId) {
    return reportId == null ? callId : callId + "\"report_id\":\"" + reportId + '"';
  }

  /** Returns the latest line of a report's call, if that line is the same report. */
  Optional<byte[]> lineOf(String onceAs, JobBytes job) throws IOException {
    for (long from = Math.max(searched, job.size() - window); from < job.size(); from += CHUNK) {
      byte[] chunk = job.read(from, (int) Math.min(CHUNK + MATCH, job.size() - from));
      index(new String(chunk, ISO_8859_1), from);
    }
    searched = job.size();
    Long offset = offsets.get(onceAs.substring(0, ID_LENGTH));
    if (offset == null) {
      return Optional.empty();
    }
    byte[] line = job.lineAt(offset);
    boolean same = new String(line, ISO_8859_1).contains(onceAs.substring(ID_LENGTH));
    return same ? Optional.of(line) : Optional.empty();
  }

  private void index(String text, long offset) {
    int at = text.indexOf(MEMBER);
    for (; at >= 0 && at + MATCH <= text.length(); at = text.indexOf(MEMBER, at + MATCH)) {
      String id = text.substring(at + MEMBER.length(), at + MATCH);
      if (id.charAt(VERSION_DIGIT) == '8') {
        offsets.put(id, offset + at);
      }
    }
  }
}
