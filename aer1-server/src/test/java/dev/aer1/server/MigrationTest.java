package dev.aer1.server;

import static dev.aer1.server.OnAServer.idOf;
import static dev.aer1.server.OnAServer.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts servers on copies of the folder that 0.1.0 wrote. Its README says what is in it. */
class MigrationTest {
  private static final Path DATA = Path.of(System.getProperty("aer1.root"), "spec/stores/0.1.0");
  private static final String LINKS = "/api/jobs/refund-4711/links";

  @TempDir Path copies;
  private final Properties known = new Properties();
  private Identity identity;

  @BeforeEach
  void readSecrets() throws IOException {
    copy(DATA.resolve("keys"), "keys");
    identity = Identity.read(copies.resolve("keys/server.key"));
    try (InputStream in = Files.newInputStream(DATA.resolve("folder.properties"))) {
      known.load(in);
    }
  }

  @Test
  void aMigrationThatDiesAtAnyWriteIsFinishedByTheNextServer() throws IOException {
    for (int write = 0, writes = countWrites(); write < writes; write++) {
      JournalStore store = released("died-" + write);
      WatchedStore dying =
          before(
              write,
              store,
              name -> {
                throw new IOException("killed");
              });
      assertThatThrownBy(() -> start(dying.store)).hasMessage("killed");
      try (JournalServer next = start(store)) {
        assertWhole(store, next);
      }
    }
  }

  @Test
  void aServerThatIsOvertakenAtAnyWriteUndoesNothingThatTheOtherHasDone() throws IOException {
    for (int write = 0, writes = countWrites(); write < writes; write++) {
      JournalStore store = released("overtaken-" + write);
      WatchedStore slow =
          before(
              write,
              store,
              name -> {
                try (JournalServer quick = start(store)) {
                  assertWhole(store, quick);
                  Visitor owner = owner(quick);
                  owner.send("DELETE", LINKS + "/" + linkIds(owner).get(1), "");
                  owner.share("refund-4711");
                }
              });
      try (JournalServer server = start(slow.store)) {
        Visitor owner = owner(server);
        assertThat(owner.get(known.getProperty("link.receipt")).status()).isEqualTo(404);
        assertThat(linkIds(owner)).hasSize(2);
        assertPublic(store, owner);
      }
    }
  }

  @Test
  void aMigratedStoreIsNotWrittenToAtTheNextStart() throws IOException {
    JournalStore store = released("store");
    start(store).close();
    WatchedStore readOnly =
        before(
            0,
            store,
            name -> {
              throw new IOException("wrote to " + name);
            });
    try (JournalServer server = start(readOnly.store)) {
      assertWhole(store, server);
    }
  }

  @Test
  void aJobThatCameBeforeSealsWereKeptCannotBeRewrittenEither() throws IOException {
    JournalStore store = released("store");
    Tokens.in(store).allowUnpublish("billing", true);
    List<String> other =
        OnAServer.signed(Identity.read(copies.resolve("keys/agent.key")), "refund-4711", 1);
    try (JournalServer server = start(store)) {
      Visitor owner = owner(server);
      assertThat(owner.send("DELETE", "/api/jobs/refund-4711", "").status()).isEqualTo(204);
      assertThat(owner.publish("refund-4711", other).error()).isEqualTo("409 fork");
      assertThat(owner.publish("refund-4711", lines(store, "refund-4711")).status()).isEqualTo(200);
    }
  }

  private void assertWhole(JournalStore store, JournalServer server) throws IOException {
    Visitor owner = owner(server);
    assertThat(linkIds(owner)).hasSize(2);
    assertThat(idOf(owner.get(known.getProperty("link.receipt") + "/download").body()))
        .isEqualTo(known.getProperty("receipt.shared"));
    assertPublic(store, owner);
  }

  private static void assertPublic(JournalStore store, Visitor reader) throws IOException {
    Map<String, String> kinds =
        Map.of("Größe 3/4?", "published", "old-key", "published", "logged-closed", "logged");
    for (Map.Entry<String, String> job : kinds.entrySet()) {
      for (String line : lines(store.area("server-" + job.getValue() + "-billing"), job.getKey())) {
        assertThat(reader.get("/api/receipt/" + idOf(line)).body()).isEqualTo(line + "\n");
      }
    }
    assertThat(reader.get("/sitemap.xml").body().split("<loc>", -1)).hasSize(1 + kinds.size());
  }

  private static List<String> linkIds(Visitor owner) {
    return owner.get(LINKS).json().array("links").stream()
        .map(link -> ((JsonObject) link).string("id").orElseThrow())
        .toList();
  }

  private int countWrites() throws IOException {
    AtomicInteger writes = new AtomicInteger();
    WatchedStore counting = new WatchedStore(released("counted"));
    counting.hook.set(name -> writes.incrementAndGet());
    start(counting.store).close();
    assertThat(writes.get()).isGreaterThan(10);
    return writes.get();
  }

  /** Returns the store with a hook that runs once, after so many writes. */
  private static WatchedStore before(int write, JournalStore store, WatchedStore.Hook hook) {
    AtomicInteger writes = new AtomicInteger();
    WatchedStore watched = new WatchedStore(store);
    watched.hook.set(
        name -> {
          if (writes.getAndIncrement() == write) {
            hook.beforeWriting(name);
          }
        });
    return watched;
  }

  private JournalServer start(JournalStore store) throws IOException {
    return JournalServer.builder().store(store).identity(identity).issuer("server").port(0).start();
  }

  private Visitor owner(JournalServer server) {
    return new Visitor(server.baseUrl(), known.getProperty("token.billing"));
  }

  private JournalStore released(String name) throws IOException {
    return JournalStore.files(copy(DATA.resolve("folder"), name));
  }

  private Path copy(Path source, String name) throws IOException {
    Path target = copies.resolve(name);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
    return target;
  }
}
