package dev.aer1.journal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** Turns job ids into file names that are safe on every system, also where case is ignored. */
public final class FileNames {
  private static final int LONGEST = 200;
  private static final Set<String> DEVICES = Set.of("con", "prn", "aux", "nul");

  private FileNames() {}

  /**
   * Returns the name, without an ending, that stands for a job.
   *
   * @throws FormatException if the id is empty, is not well-formed text or is too long
   */
  public static String encode(String jobId) {
    byte[] bytes = Syntax.requireText(Members.JOB_ID, jobId).getBytes(UTF_8);
    if (!new String(bytes, UTF_8).equals(jobId)) {
      throw new FormatException(Members.JOB_ID, "the job id holds half a surrogate pair");
    }
    StringBuilder name = new StringBuilder();
    for (byte b : bytes) {
      boolean plain = (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || "-_.".indexOf(b) >= 0;
      if (plain && !(name.isEmpty() && (b == '.' || isDevice(jobId)))) {
        name.append((char) b);
      } else {
        name.append('%').append(HexFormat.of().toHexDigits(b));
      }
    }
    if (name.length() > LONGEST) {
      throw new FormatException(
          Members.JOB_ID, "the job id takes more than " + LONGEST + " characters as a file name");
    }
    return name.toString();
  }

  /** Returns the id that a name stands for, or nothing if no id is written so. */
  public static Optional<String> decode(String name) {
    try {
      return Optional.of(URLDecoder.decode(name, UTF_8)).filter(id -> encode(id).equals(name));
    } catch (IllegalArgumentException notOurs) {
      return Optional.empty();
    }
  }

  /**
   * Tells whether a file is named like a journal, by any writer. A hidden file is none, since macOS
   * adds one for each file that it copies to a foreign disk.
   */
  public static boolean isJournal(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".jsonl") && !name.startsWith(".");
  }

  private static boolean isDevice(String id) {
    String stem = id.contains(".") ? id.substring(0, id.indexOf('.')) : id;
    boolean port = stem.length() == 4 && (stem.startsWith("com") || stem.startsWith("lpt"));
    return DEVICES.contains(stem) || (port && Character.isDigit(stem.charAt(3)));
  }
}
