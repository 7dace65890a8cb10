package dev.aer1.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.Programs.Result;
import dev.aer1.testing.Project;
import dev.aer1.verify.Identity;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Searches by whole processes, in a small heap. */
class FindIT extends OnADesk {
  private Result find(String... options) throws Exception {
    Path out = Files.createTempFile(desk.folder, "out", "");
    Path err = Files.createTempFile(desk.folder, "err", "");
    List<String> command =
        new ArrayList<>(
            List.of(
                ClassArchive.java(),
                "-Xmx128m",
                "-jar",
                Project.root().resolve("aer1-cli/target/aer1.jar").toString(),
                "find",
                "--dir",
                desk.path("jobs")));
    command.addAll(List.of(options));
    int exitCode =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Result(exitCode, Files.readString(out), Files.readString(err));
  }

  @Test
  void theJarBuildsAnIndex() throws Exception {
    desk.sampleJob();

    assertThat(find("lookup").out()).hasLineCount(2);
    try (Stream<Path> files = Files.list(desk.folder.resolve("jobs/.index"))) {
      assertThat(files).singleElement().satisfies(index -> assertThat(index).isNotEmptyFile());
    }
  }

  @Test
  @Tag("soak")
  void severalProcessesAtOnceFindAllOfALongJobAndOfLargeCalls() throws Exception {
    JournalStore memory = JournalStore.memory();
    try (Journal journal =
        Journal.builder().store(memory).identity(Identity.generate()).issuer("acme").build()) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(journal.job("long"));
      for (int i = 0; i < 25_000; i++) {
        tools.call(Tool.of("small"), Map.of("order", i, "lot", "lot " + i % 100), () -> "ok");
      }
      String large = IntStream.range(0, 120_000).mapToObj(i -> "w" + i).collect(joining(" "));
      for (int i = 0; i < 10; i++) {
        tools.call(Tool.of("large"), large, () -> large);
      }
    }
    try (InputStream lines = memory.read("long")) {
      Files.copy(lines, Files.createDirectories(desk.folder.resolve("jobs")).resolve("long.jsonl"));
    }

    ExecutorService pool = Executors.newFixedThreadPool(3);
    try {
      for (Future<Result> search :
          pool.invokeAll(Collections.<Callable<Result>>nCopies(3, () -> find("lot 77")))) {
        assertThat(search.get().out()).as(search.get().err()).hasLineCount(1 + 250);
      }
    } finally {
      pool.shutdown();
    }
    assertThat(find("w119999").out()).hasLineCount(1 + 10);
    assertThat(find().out()).hasLineCount(1 + 25_010).isEqualTo(find("--no-index").out());
  }
}
