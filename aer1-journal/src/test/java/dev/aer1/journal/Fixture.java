package dev.aer1.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.line.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** An issuer with a store, and ways to look at what it wrote. */
public final class Fixture {
  public static final Tool READ = Tool.of("search", "1.0").readOnly();
  public static final Tool WRITE = Tool.of("refund", "2.0").sideEffects("payment");

  public final Identity identity;
  public final JournalStore store;

  public Fixture(JournalStore store) {
    this(store, new Identity(SigningKey.generate(), IssuerSecret.generate()));
  }

  public Fixture(JournalStore store, Identity identity) {
    this.store = store;
    this.identity = identity;
  }

  public static LoggedCall report(Object inputs) {
    return LoggedCall.of(Tool.of("note"), inputs, Ending.succeeded("done"));
  }

  public static JsonObject payload(Receipt receipt) {
    return Payloads.read(receipt).orElseThrow();
  }

  /** Returns the JSON text at a path of member names in a receipt's payload. */
  public static String at(Receipt receipt, String... path) {
    Json value = payload(receipt);
    for (String name : path) {
      value = ((JsonObject) value).get(name);
    }
    return value instanceof JsonString string ? string.value() : JsonForm.RFC_8785.text(value);
  }

  public Journal.Builder builder() {
    return Journal.builder().store(store).identity(identity).issuer("acme");
  }

  public Journal journal() {
    return builder().build();
  }

  public byte[] bytes(String jobId) throws IOException {
    try (InputStream in = store.read(jobId)) {
      return in.readAllBytes();
    }
  }

  public List<Receipt> receipts(String jobId) throws IOException {
    return new String(bytes(jobId), UTF_8)
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> Receipt.of((JsonObject) JsonReader.read(line)))
        .toList();
  }

  public Receipt last(String jobId) throws IOException {
    List<Receipt> receipts = receipts(jobId);
    return receipts.get(receipts.size() - 1);
  }

  /** Tells each line in a few words, such as "refund start" or "refund failed". */
  public List<String> story(String jobId) throws IOException {
    return receipts(jobId).stream().map(Fixture::tell).toList();
  }

  public Verdict verdict(String jobId) throws IOException {
    return Verifier.trusting(identity.key().publicKey()).verify(bytes(jobId)).verdict();
  }

  private static String tell(Receipt receipt) {
    return switch (at(receipt, "entry", "kind")) {
      case "start" -> receipt.tool().name() + " start";
      case "result" -> receipt.tool().name() + " " + at(receipt, "call", "outcome");
      default -> receipt.tool().name();
    };
  }
}
