package dev.aer1.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.server.ConsoleServer;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a support desk that records into a folder, and consoles that it closes. */
abstract class WithAConsole {
  static final Trust KEY = Trust.of(SupportDesk.SIGNER.key().publicKey());

  @TempDir Path folder;
  JournalStore store;
  SupportDesk desk;
  final List<AutoCloseable> opened = new ArrayList<>();
  final List<String> failures = new CopyOnWriteArrayList<>();

  @BeforeEach
  void openDesk() {
    store = JournalStore.files(folder);
    desk = new SupportDesk(store, Instant.parse("2026-03-02T09:00:00Z"));
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
    desk.close();
    assertThat(failures).isEmpty();
  }

  /** Records three jobs of three calls, on the 2nd, the 4th and the 6th of March. */
  void threeRefunds() throws IOException {
    desk.refund(4711, "Mei Tanaka", Outcome.SUCCEEDED);
    desk.pass(Duration.ofDays(2));
    desk.refund(4712, "Jonas Weber", Outcome.FAILED);
    desk.pass(Duration.ofDays(2));
    desk.refund(4713, "Priya Nair", Outcome.UNKNOWN);
    desk.journal.ledger().flush();
  }

  /** Returns the path of every view and download, with those of one job. */
  static List<String> views(String job) {
    return List.of(
        "",
        "/jobs",
        "/calls?q=order",
        "/calls.csv",
        "/audit",
        "/audit/verdict",
        job,
        job + "/download",
        job + "/report",
        job + "/calls.csv");
  }

  Reader console() throws IOException {
    return console(store, Audit.trusting(KEY));
  }

  Reader console(JournalStore shown, Audit audit) throws IOException {
    ConsoleServer console =
        ConsoleServer.builder(shown)
            .audit(audit)
            .keys(KEY)
            .describedAs("receipts", "--dir receipts")
            .onFailure((what, cause) -> failures.add(what + ": " + cause))
            .start();
    opened.add(console);
    return new Reader(console.url());
  }
}
