package dev.aer1.journal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a folder's catalog makes of things that are done behind its back. */
class FileCatalogTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;
  private Fixture fixture;

  @BeforeEach
  void writeJobs() {
    fixture = new Fixture(JournalStore.files(folder));
    Journal journal = fixture.journal();
    for (int i = 0; i < 110; i++) {
      try (Job job = journal.job("job" + i)) {
        job.log(Fixture.report(i));
      }
    }
  }

  @Test
  void noticesFilesThatAreCopiedInOverwrittenOrRemoved() throws IOException {
    Job foreign = new Fixture(JournalStore.files(elsewhere), fixture.identity).journal().job("new");
    foreign.log(Fixture.report(1));
    Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
    String cursor = catalog().changes("", 1000).cursor();

    Files.copy(elsewhere.resolve("new.jsonl"), folder.resolve("new.jsonl"));
    Files.delete(folder.resolve("job7.jsonl"));
    assertThat(jobs()).map(JobSummary::id).hasSize(110).contains("new").doesNotContain("job7");
    Catalog.Changes changes = catalog().changes(cursor, 1000);
    assertThat(changes.jobIds()).containsExactlyInAnyOrder("new", "job7");

    Files.setLastModifiedTime(folder, FileTime.fromMillis(1_000));
    assertThat(jobs()).filteredOn(job -> !job.closed()).hasSize(1);
    foreign.close();
    Files.write(folder.resolve("new.jsonl"), Files.readAllBytes(elsewhere.resolve("new.jsonl")));
    assertThat(jobs()).allMatch(JobSummary::closed);
    assertThat(catalog().changes(changes.cursor(), 1000).jobIds()).containsExactly("new");
  }

  @Test
  void isRebuiltWhenItIsDeletedCutOrScribbledOn() throws IOException {
    List<JobSummary> all = jobs();
    for (String name : List.of("jobs", "feed")) {
      Path file = folder.resolve(".catalog").resolve(name);
      byte[] whole = Files.readAllBytes(file);
      byte[] holed = whole.clone();
      Arrays.fill(holed, 900, 1_500, (byte) 0);
      for (byte[] left : List.of(new byte[0], Arrays.copyOf(whole, whole.length / 2), holed)) {
        Files.write(file, left);
        assertThat(jobs()).isEqualTo(all);
      }
    }
    Files.move(folder.resolve(".catalog"), elsewhere.resolve("gone"));

    assertThat(catalog().closed("job7")).hasSize(1);
    assertThat(jobs()).isEqualTo(all);
    assertThat(catalog().changes("", 1000).jobIds()).hasSize(110);
  }

  @Test
  void listsAFolderInWhichItCannotBeWrittenAndStopsNoCall() throws IOException {
    List<JobSummary> all = jobs();
    Files.move(folder.resolve(".catalog"), elsewhere.resolve("gone"));
    Files.createFile(folder.resolve(".catalog"));

    assertThat(jobs()).isEqualTo(all);
    fixture.journal().start("more").close();
    assertThat(jobs()).hasSize(111);
  }

  private Catalog catalog() {
    return JournalStore.files(folder).catalog();
  }

  private List<JobSummary> jobs() throws IOException {
    Catalog.Page page = catalog().jobs(JobQuery.ALL);
    assertThat(page.unreadable()).isEmpty();
    return page.jobs();
  }
}
