package dev.aer1.verify.tlog.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.verify.io.Bounded;
import dev.aer1.verify.io.Utf8Input;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** What the text formats share. No message quotes its input, which may be anything. */
public final class Text {
  /** Room for a hundred post-quantum signatures. */
  public static final int MAX_BYTES = 1 << 20;

  private Text() {}

  /** Parses a user's file. A fault names the file, and what it should have been. */
  public static <T> T read(Path file, String kind, Function<String, T> parser) throws IOException {
    if (Files.isDirectory(file)) {
      throw fault(file + " is a folder, not a " + kind);
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parser.apply(saved(in));
    } catch (FormatException e) {
      throw new FormatException(e.rule(), file + " is not a " + kind + ": " + e.getMessage());
    }
  }

  /** Undoes what editors and shells do to a text: its encoding, and the space around its lines. */
  public static String saved(InputStream in) throws IOException {
    String text;
    try {
      byte[] bytes =
          Bounded.read(new Utf8Input(in), MAX_BYTES, () -> fault("it is larger than 1 MiB"));
      text = new String(bytes, UTF_8).replace("\uFEFF", "");
    } catch (CharConversionException e) {
      throw fault("it begins as UTF-16, but is damaged or cut short");
    }
    if (text.indexOf(0) >= 0) {
      throw fault("it is binary, or has UTF-16 without a byte-order mark; save it as UTF-8 text");
    } else if (text.isBlank()) {
      throw fault("it is empty");
    }
    StringBuilder clean = new StringBuilder();
    text.stripTrailing().lines().forEach(line -> clean.append(line.strip()).append('\n'));
    return clean.toString();
  }

  /** Returns each item on a line of its own. */
  public static String lines(List<?> items) {
    StringBuilder text = new StringBuilder();
    for (Object item : items) {
      text.append(item).append('\n');
    }
    return text.toString();
  }

  public static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Decodes base64 in its one standard spelling. */
  public static byte[] bytes(String base64, String what) {
    try {
      byte[] bytes = Base64.getDecoder().decode(base64);
      if (base64(bytes).equals(base64)) {
        return bytes;
      }
    } catch (IllegalArgumentException e) {
      // The decoder's message would name neither the value nor the format.
    }
    throw fault(what + " is not in standard, padded base64");
  }

  /** Reads a decimal with no sign and no leading zeros. */
  public static long number(String decimal, String what) {
    try {
      long number = Long.parseLong(decimal);
      if (number >= 0 && Long.toString(number).equals(decimal)) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Its message would quote the input.
    }
    throw fault(what + " is not a plain decimal number below 2^63");
  }

  public static FormatException fault(String problem) {
    return new FormatException("tlog", problem);
  }
}
