package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The ends of the closed jobs, spread over 1,024 files by the id of the first job of their
 * conversation, so that a writer reads one small file.
 */
record ClosedJobs(Path folder) {
  private static final int FILES = 1024;
  private static final Pattern NOTE =
      Pattern.compile("(\\S+) (\\d{1,18}) ([0-9a-f]{64}) ([0-9a-f]{64})");

  void add(ChainEnd end) throws IOException {
    Notes.add(fileOf(JobIds.first(end.jobId())), noteOf(end));
  }

  /** Adds those that are not there yet, and reads each file once for that. */
  void addMissing(List<ChainEnd> ends) throws IOException {
    for (Map.Entry<Path, List<ChainEnd>> file : byFile(ends).entrySet()) {
      Set<String> notes = new LinkedHashSet<>();
      file.getValue().forEach(end -> notes.add(noteOf(end)));
      notesIn(file.getKey()).forEach(notes::remove);
      if (!notes.isEmpty()) {
        Notes.add(file.getKey(), String.join("\n", notes));
      }
    }
  }

  /** Makes the notes of some jobs durable. */
  void sync(List<ChainEnd> ends) throws IOException {
    for (Path file : byFile(ends).keySet()) {
      Notes.sync(file);
    }
    if (!ends.isEmpty()) {
      PrivateFiles.syncDirectory(folder);
    }
  }

  List<ChainEnd> of(String firstId) throws IOException {
    String name = FileNames.encode(firstId);
    return ends(notesIn(fileOf(firstId)).filter(note -> note.startsWith(name)))
        .filter(end -> JobIds.first(end.jobId()).equals(firstId))
        .toList();
  }

  /** Tells once of each job that is here or among some others. */
  void forEach(ClosedJobs others, Consumer<ChainEnd> action) throws IOException {
    for (int number = 0; number < FILES; number++) {
      String name = String.valueOf(number);
      ends(Stream.concat(notesIn(folder.resolve(name)), notesIn(others.folder.resolve(name))))
          .forEach(action);
    }
  }

  private Map<Path, List<ChainEnd>> byFile(List<ChainEnd> ends) {
    return ends.stream().collect(Collectors.groupingBy(end -> fileOf(JobIds.first(end.jobId()))));
  }

  private Path fileOf(String firstId) {
    return folder.resolve(String.valueOf(Math.floorMod(firstId.hashCode(), FILES)));
  }

  private static String noteOf(ChainEnd end) {
    return FileNames.encode(end.jobId()) + " " + end.seq() + " " + end.digest() + " " + end.seal();
  }

  private static Stream<String> notesIn(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file, ISO_8859_1).lines() : Stream.empty();
  }

  private static Stream<ChainEnd> ends(Stream<String> notes) {
    return notes.distinct().map(NOTE::matcher).filter(Matcher::matches).flatMap(ClosedJobs::endOf);
  }

  private static Stream<ChainEnd> endOf(Matcher note) {
    long seq = Long.parseLong(note.group(2));
    return FileNames.decode(note.group(1)).stream()
        .map(jobId -> new ChainEnd(jobId, seq, note.group(3), note.group(4), true));
  }
}
