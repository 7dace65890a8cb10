package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Journal;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import dev.aer1.verify.Identity;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Go's sumdb packages, which share no code with ours, judge our checkpoints, proofs and tiles. */
class GoSumdbTest {
  /** Where Debian's golang-golang-x-mod-dev puts them. */
  private static final Path GOPATH = Path.of("/usr/share/gocode");

  private static final LoggedCall CALL =
      LoggedCall.of(Tool.of("lookup"), 4711, Ending.succeeded("paid"));

  @TempDir Path folder;

  @Test
  void goAcceptsALedgerWithTwoLevelsOfTiles() throws Exception {
    check(520);
  }

  @Test
  @Tag("soak")
  void goAcceptsALedgerWithThreeLevelsOfTiles() throws Exception {
    check(70_001);
  }

  private void check(int jobs) throws Exception {
    assumeTrue(Files.exists(GOPATH.resolve("src/golang.org/x/mod/sumdb")), "needs Go's x/mod");
    Path program = Project.root().resolve("aer1-cli/src/test/resources/dev/aer1/cli/sumdb.go");
    ProcessBuilder go = new ProcessBuilder(Programs.require("go"), "run", program.toString());
    go.environment().put("GO111MODULE", "off");
    go.environment().put("GOPATH", GOPATH.toString());
    go.environment().put("GOCACHE", Project.root().resolve("aer1-cli/target/go").toString());

    Path tiles = folder.resolve("tiles");
    List<String> files = new ArrayList<>();
    Checkpoint last;
    try (Journal journal =
        Journal.builder().store(JournalStore.memory()).identity(Identity.generate()).build()) {
      for (int i = 1; i <= jobs; i++) {
        journal.job("job-" + i).log(CALL);
        if (i == 1 || i == jobs / 2 || i == jobs) {
          files.add(write(i + ".checkpoint", journal.ledger().checkpoint()));
          LedgerExport.tiles(journal.ledger().stored().orElseThrow(), tiles);
        }
      }
      StoredLedger ledger = journal.ledger().stored().orElseThrow();
      last = ledger.checkpoint().orElseThrow();
      for (int n : List.of(1, 2, 255, 256, 257, jobs / 2, jobs * 15 / 16, jobs)) {
        files.add(
            write(
                n + ".tlog-proof", LedgerExport.proof(journal.store(), "job-" + n).orElseThrow()));
        files.add(
            write(
                n + ".request", new WitnessRequest(n, LedgerExport.consistency(ledger, n), last)));
      }
      go.command().add(NoteKey.log(last.origin(), journal.publicKey()).toString());
    }
    go.command().add(tiles.toString());
    go.command().addAll(files);

    assertThat(last.size()).isGreaterThan(jobs);
    assertThat(Programs.run(go)).isEqualTo(new Programs.Result(0, last.size() + "\n", ""));

    Path tile = tiles.resolve("tile/0/001");
    byte[] hashes = Files.readAllBytes(tile);
    hashes[100]++;
    Files.write(tile, hashes);
    assertThat(Programs.run(go).err()).containsPattern("inconsistent tile|does not have its hash");
  }

  private String write(String name, Object content) throws IOException {
    return Files.writeString(folder.resolve(name), content.toString()).toString();
  }
}
