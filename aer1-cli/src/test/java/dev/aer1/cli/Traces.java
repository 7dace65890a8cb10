package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a text of ASCII, plain and at each offset inside base64. */
record Traces(String text) {
  boolean areIn(String content) {
    return content.contains(text)
        || IntStream.range(0, 3).mapToObj(this::encoded).anyMatch(content::contains);
  }

  /** Returns the files that have it, in a folder at any depth. */
  List<Path> in(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try {
          if (areIn(Files.readString(file, ISO_8859_1))) {
            found.add(file);
          }
        } catch (NoSuchFileException justDeleted) {
          // Then it has nothing.
        }
      }
    }
    return found;
  }

  private String encoded(int skipped) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    int end = skipped + (bytes.length - skipped) / 3 * 3;
    return Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, skipped, end));
  }
}
