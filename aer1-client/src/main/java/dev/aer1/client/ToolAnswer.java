package dev.aer1.client;

import dev.aer1.canonical.JsonForm;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a server's tool returned. It is the server's word until its receipt is verified. Immutable.
 */
public final class ToolAnswer {
  private static final Pattern UUID = Pattern.compile(Route.UUID);
  private static final Pattern RUN = Pattern.compile("/run/" + Route.UUID);

  private final JsonObject result;
  private final Transport transport;

  ToolAnswer(JsonObject result, Transport transport) {
    this.result = result;
    this.transport = transport;
  }

  /** Returns MCP's whole result. Its text can hold private links, so keep it out of logs. */
  public JsonObject result() {
    return result;
  }

  /** Returns the id of the call's receipt, if the result names one. */
  public Optional<String> receiptId() {
    JsonObject content = result.object("structuredContent");
    Stream<Optional<String>> named =
        Stream.of(
            result.object("_meta").object("dev.zambo/receipt").string("id"),
            content.object("_receipt").string("id"),
            result.object("_receipt").string("id"),
            content.string("receipt_id"));
    Stream<Optional<String>> urls =
        Stream.of("receipt_url", "run_url", "url")
            .flatMap(name -> Stream.of(content.string(name), result.string(name)));
    Stream<Optional<String>> texts =
        result.array("content").stream()
            .map(item -> item instanceof JsonObject part ? part.string("text") : Optional.empty());
    return Stream.concat(
            named.flatMap(Optional::stream).filter(UUID.asMatchPredicate()),
            Stream.concat(urls, texts)
                .flatMap(Optional::stream)
                .flatMap(text -> RUN.matcher(text).results())
                .map(url -> url.group(1)))
        .findFirst();
  }

  /**
   * Verifies the call's receipt. Unless it came with the result, it is fetched from the server that
   * was called, never from a URL in the result.
   *
   * @throws ClientException with {@link Reason#BAD_ANSWER} if the result names no receipt
   */
  public Fetched verifyReceipt(Verifier verifier) throws IOException {
    String id =
        receiptId()
            .orElseThrow(
                () -> new ClientException(Reason.BAD_ANSWER, "the tool's result names no receipt"));
    Route route = Route.receipt(transport.url(), id, null, false);
    JsonObject enclosed = result.object("structuredContent").object("receipt");
    return enclosed.has(Members.CANONICAL_BYTES)
            && enclosed.string(Members.ID).equals(Optional.of(id))
        ? Fetched.ofRecord(JsonForm.LOSSLESS.write(enclosed), route, verifier)
        : new Remote(transport, route, false).verify(verifier);
  }

  /** Names the receipt, and nothing of the result. */
  @Override
  public String toString() {
    return "ToolAnswer with " + receiptId().map("receipt "::concat).orElse("no receipt");
  }
}
