package dev.aer1.journal.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreContract;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a folder's catalog makes of things that are done behind its back. */
class FileCatalogTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;
  @TempDir static Path original;
  private static Fixture issuer;
  private Fixture fixture;

  @BeforeAll
  static void writeJobs() {
    issuer = new Fixture(JournalStore.files(original));
    Journal journal = issuer.journal();
    for (int i = 0; i < 110; i++) {
      try (Job job = journal.job("job" + i)) {
        job.log(Fixture.report(i));
      }
    }
  }

  @BeforeEach
  void copyJobs() throws IOException {
    fixture = new Fixture(JournalStore.files(folder), issuer.identity);
    for (String id : issuer.store.jobIds()) {
      Files.copy(original.resolve(id + ".jsonl"), folder.resolve(id + ".jsonl"));
    }
    fixture.store.catalog().closed("job0");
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
  void keepsNoGoalOfAJobThatWasDeleted() throws IOException {
    String id = fixture.journal().start("a private goal").id();
    Path listing = folder.resolve(".catalog/jobs");
    Files.deleteIfExists(listing);
    assertThat(jobs()).hasSize(111);
    assertThat(listing).content().contains("a private goal");

    fixture.store.delete(id);

    assertThat(listing).content().doesNotContain("a private goal");
    assertThat(jobs()).hasSize(110);
  }

  @Test
  void isRebuiltWhenItIsDeletedCutOrScribbledOn() throws IOException {
    List<JobSummary> all = jobs();
    for (String name : List.of("jobs", "feed")) {
      Path file = folder.resolve(".catalog").resolve(name);
      byte[] whole = Files.readAllBytes(file);
      byte[] holed = whole.clone();
      Arrays.fill(holed, whole.length / 4, whole.length / 2, (byte) 0);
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

    Catalog.Changes changes = catalog().changes("", 1000);
    assertThat(changes.jobIds()).hasSize(111);
    assertThat(catalog().changes(changes.cursor(), 1000).jobIds()).isEmpty();
    fixture.journal().job("last").log(Fixture.report(1));
    assertThat(catalog().changes(changes.cursor(), 1000).jobIds()).contains("last");
  }

  @Test
  void tellsOfAClosedJobThatWasOverwrittenWithAnOlderCopy() throws IOException {
    String cursor = catalog().changes("", 1000).cursor();
    Path file = folder.resolve("job7.jsonl");
    Files.write(file, Files.readAllLines(file).subList(0, 2));

    assertThat(catalog().changes(cursor, 1000).jobIds()).containsExactly("job7");
    assertThat(catalog().jobs(JobQuery.ALL.open()).jobs()).hasSize(1);
  }

  @Test
  void knowsACursorFromBeforeTheFeedWasRestoredThoughItHasGrownSince() throws IOException {
    Path feed = folder.resolve(".catalog/feed");
    byte[] backup = Files.readAllBytes(feed);
    fixture.journal().job("lost").log(Fixture.report(1));
    String cursor = catalog().changes("", 1000).cursor();
    Files.write(feed, backup);
    Files.delete(folder.resolve("lost.jsonl"));
    fixture.journal().job("next").log(Fixture.report(1));
    fixture.journal().job("more").log(Fixture.report(1));

    assertThat(catalog().changes(cursor, 1000).jobIds()).contains("next", "more");
  }

  @Test
  void tellsOfAWriteWhoseNoteWasLostThoughTheJobsWereListedSince() throws IOException {
    Job open = fixture.journal().job("open");
    open.log(Fixture.report(1));
    String cursor = catalog().changes("", 1000).cursor();
    Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
    jobs();
    Path feed = folder.resolve(".catalog/feed");
    for (int i = 0; i < 110; i++) {
      Notes.add(feed, "job" + i + " -1"); // So many changes have the listing written anew.
    }
    open.log(Fixture.report(2));
    // A follower that has just looked through the folder reads the feed alone.
    cursor = new Feed(feed).read(cursor, 1000).cursor();
    byte[] notes = Files.readAllBytes(feed);
    open.log(Fixture.report(3));
    Files.write(feed, notes);
    jobs();

    assertThat(catalog().changes(cursor, 1000).jobIds()).contains("open");
  }

  @Test
  void tellsAgainOfLinesThatWereHiddenUntilTheyWereConfirmed() throws IOException {
    Job foreign = new Fixture(JournalStore.files(elsewhere), fixture.identity).journal().job("new");
    foreign.log(Fixture.report(1));
    Path file = Files.copy(elsewhere.resolve("new.jsonl"), folder.resolve("new.jsonl"));
    Path mark = Files.createDirectories(folder.resolve(".locks")).resolve("new.jsonl.unsynced");
    foreign.close();
    Files.write(mark, ByteBuffer.allocate(Long.BYTES).putLong(Files.size(file)).array());
    Files.write(file, Files.readAllBytes(elsewhere.resolve("new.jsonl")));
    String cursor = catalog().changes("", 1000).cursor();

    StoreContract.append(fixture.store, "new");

    assertThat(catalog().closed("new")).hasSize(1);
    assertThat(catalog().changes(cursor, 1000).jobIds()).containsExactly("new");
  }

  @Test
  void tellsOfAnAnchorWhoseWriterDiedRightAfterWritingIt() throws IOException {
    String cursor = catalog().changes("", 1000).cursor();
    StoreContract.append(fixture.store.anchors(), "job7", "{}\n");
    Path feed = folder.resolve(".catalog/feed");
    String notes = Files.readString(feed);
    Files.writeString(feed, notes.substring(0, notes.lastIndexOf("job7 ")));

    assertThat(catalog().changes(cursor, 1000).jobIds()).containsExactly("job7");
  }

  @Test
  void remembersAClosedJobThatIsDeletedBeforeItWasEverListed() throws IOException {
    Job foreign = new Fixture(JournalStore.files(elsewhere)).journal().start("goal");
    foreign.close();
    String name = foreign.id() + ".jsonl";
    Files.copy(elsewhere.resolve(name), folder.resolve(name));

    fixture.store.delete(foreign.id());

    assertThat(catalog().closed(foreign.id())).hasSize(1);
  }

  @Test
  void leavesNothingInAnotherUsersFolderWhenRootReadsIt() throws IOException {
    assumeTrue("root".equals(System.getProperty("user.name")), "only root can give a folder away");
    Files.move(folder.resolve(".catalog"), elsewhere.resolve("gone"));
    Files.setAttribute(folder, "unix:uid", 12_345);

    assertThat(jobs()).hasSize(110);
    assertThat(catalog().changes("", 1000).jobIds()).hasSize(110);
    assertThat(folder.resolve(".catalog")).doesNotExist();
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
