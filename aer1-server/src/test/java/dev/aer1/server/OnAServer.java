package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.io.Base64Url;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server on files, two tokens that may publish, and a reader with none. */
abstract class OnAServer {
  static final Identity SERVER = Identity.generate();
  static final Identity ACME = Identity.generate();
  static final Identity RIVAL = Identity.generate();

  @TempDir Path folder;
  final List<String> failures = new CopyOnWriteArrayList<>();
  private final List<JournalServer> servers = new ArrayList<>();
  JournalStore store;
  Tokens tokens;
  JournalServer server;
  Visitor acme;
  Visitor rival;
  Visitor reader;

  @BeforeEach
  void startServer() throws IOException {
    store = JournalStore.files(folder);
    tokens = Tokens.in(store);
    server = start(builder -> builder);
    acme = new Visitor(server.baseUrl(), tokens.create("acme", Trust.of(ACME.key().publicKey())));
    rival =
        new Visitor(server.baseUrl(), tokens.create("rival", Trust.of(RIVAL.key().publicKey())));
    reader = new Visitor(server.baseUrl(), "");
  }

  @AfterEach
  void stopServers() {
    servers.forEach(JournalServer::close);
    assertThat(failures).isEmpty();
  }

  JournalServer start(UnaryOperator<JournalServer.Builder> settings) throws IOException {
    JournalServer.Builder usual =
        JournalServer.builder()
            .store(store)
            .identity(SERVER)
            .port(0)
            .onFailure((what, cause) -> failures.add(what + ": " + cause));
    JournalServer started = settings.apply(usual).start();
    servers.add(started);
    return started;
  }

  /** Returns the first token's owner at another server of the same store. */
  Visitor acmeAtAnother(UnaryOperator<JournalServer.Builder> settings) throws IOException {
    return new Visitor(URI.create("http://127.0.0.1:" + start(settings).port()), acme.token());
  }

  /** Returns the lines of a closed job: its opening, one for each call, and its closing. */
  static List<String> signed(Identity identity, String id, int calls) throws IOException {
    JournalStore memory = JournalStore.memory();
    try (Job job = journal(memory, identity, "acme").job(id, "Refund order 4711", Map.of())) {
      for (int i = 0; i < calls; i++) {
        int order = i;
        ReceiptingToolWrapper.of(job)
            .call(Tool.of("lookup-" + i).readOnly(), order, () -> "paid " + order);
      }
    }
    return lines(memory, id);
  }

  static Journal journal(JournalStore store, Identity identity, String issuer) {
    return Journal.builder().store(store).identity(identity).issuer(issuer).build();
  }

  static List<String> lines(JournalStore store, String id) throws IOException {
    try (InputStream in = store.read(id)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  static JsonObject record(String line) {
    return (JsonObject) JsonReader.read(line);
  }

  static String idOf(String line) {
    return record(line).string("id").orElseThrow();
  }

  static String withheld(String line) {
    return JsonForm.RFC_8785.text(record(line).without("canonical_bytes"));
  }

  /** Signs a record anew, as a key's holder can. */
  static String resigned(JsonObject record, Identity identity) {
    JsonObject header =
        record.object("signature").with("key_id", new JsonString(identity.key().publicKey().id()));
    byte[] signature = identity.key().sign(Hashes.signingInput(record.with("signature", header)));
    return JsonForm.RFC_8785.text(
        record.with(
            "signature", header.with("value", new JsonString(Base64Url.encode(signature)))));
  }

  static Verdict verdict(Identity signer, Visitor.Answer download) {
    return Verifier.trusting(signer.key().publicKey())
        .verify(download.body().getBytes(UTF_8))
        .verdict();
  }

  /** Returns the name and the text of every stored file, and every payload in them, decoded. */
  String everythingStored() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text = new String(Files.readAllBytes(file), UTF_8);
        all.append(file).append(text);
        Matcher payloads = Pattern.compile("\"canonical_bytes\":\"([^\"]*)").matcher(text);
        while (payloads.find()) {
          all.append(new String(Base64.getDecoder().decode(payloads.group(1)), UTF_8));
        }
      }
    }
    return all.toString();
  }
}
