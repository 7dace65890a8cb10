package dev.aer1.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Limits;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.Bounded;
import dev.aer1.verify.io.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A file that the user named, or standard input for {@code -}. */
public record Input(String name) {
  public static final Input STANDARD = new Input("-");

  /** The most bytes of a value that is read whole. */
  public static final int MAX_BYTES = 64 << 20;

  public boolean isStandard() {
    return name.equals(STANDARD.name); // A record's equals is slow to link.
  }

  public boolean isUrl() {
    return name.regionMatches(true, 0, "https://", 0, 8)
        || name.regionMatches(true, 0, "http://", 0, 7);
  }

  public boolean isFolder() {
    return !isStandard() && !isUrl() && !name.isEmpty() && Files.isDirectory(Path.of(name));
  }

  public InputStream open(Shell shell) throws IOException {
    if (isStandard()) {
      return shell.in();
    } else if (isUrl()) {
      throw new Failure(
          "this takes a file, not a URL. A server's page shows a job of any length, and 'aer1 verify'"
              + " checks it by its URL. For the file, add /download to the page's URL.");
    }
    Path file = Path.of(name);
    if (Files.isDirectory(file)) {
      throw new IOException(name + " is a folder. Name the files in it, such as *.jsonl.");
    }
    return Files.newInputStream(file);
  }

  /** Reads a text whole, as UTF-8, and names it in any fault that the parser finds. */
  public <T> T read(Shell shell, Function<byte[], T> parser) {
    return read(shell, true, parser);
  }

  /** Reads it whole. If it is no text, the parser is given its exact bytes. */
  public <T> T read(Shell shell, boolean isText, Function<byte[], T> parser) {
    return read(shell, isText, MAX_BYTES, parser);
  }

  private <T> T read(Shell shell, boolean isText, int limit, Function<byte[], T> parser) {
    try (InputStream in = isText ? new Utf8Input(open(shell)) : open(shell)) {
      return parser.apply(Bounded.read(in, limit, () -> tooLarge(limit)));
    } catch (IOException | FormatException e) {
      throw Failure.in(this, e);
    }
  }

  /** Returns the lines that are not blank. */
  public List<String> readLines(Shell shell) {
    return read(
        shell,
        bytes -> {
          String text = new String(bytes, UTF_8).replace("\uFEFF", "");
          return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        });
  }

  public <T> T readObject(Shell shell, Function<JsonObject, T> parser) {
    return read(shell, true, Limits.RECORD_BYTES, bytes -> parser.apply(JsonReader.record(bytes)));
  }

  private Failure tooLarge(int limit) {
    return new Failure(this + " is larger than the limit of " + (limit >> 20) + " MiB");
  }

  @Override
  public String toString() {
    return isStandard() ? "standard input" : name;
  }
}
