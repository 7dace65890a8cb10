package dev.aer1.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.Token;
import dev.aer1.server.http.Exchange;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One JSON-RPC message, which is checked and answered as its revision of MCP says. */
final class McpMessage {
  static final String WITH_BATCHES = "2025-03-26";
  static final int PARSE_ERROR = -32700;
  static final int INTERNAL_ERROR = -32603;
  private static final int INVALID_REQUEST = -32600;
  private static final int METHOD_NOT_FOUND = -32601;
  private static final int INVALID_PARAMS = -32602;
  private static final int HEADER_MISMATCH = -32020;
  private static final int UNSUPPORTED_VERSION = -32022;

  private static final String STATELESS = "2026-07-28";
  private static final String FIRST_WITHOUT_NULL_ID = "2025-11-25";
  private static final List<String> WITH_HANDSHAKE =
      List.of("2025-11-25", "2025-06-18", WITH_BATCHES, "2024-11-05");
  private static final List<String> VERSIONS =
      Stream.concat(Stream.of(STATELESS), WITH_HANDSHAKE.stream()).toList();
  private static final String META = "io.modelcontextprotocol/";
  private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?(.*)\\?=");
  private static final JsonObject CAPABILITIES =
      JsonObject.builder().put("tools", JsonObject.EMPTY).build();
  private static final JsonObject SERVER =
      JsonObject.builder().put("name", "aer1").put("version", "1").build();

  /** An HTTP status, and the JSON-RPC answer if there is one. */
  record Reply(int status, @Nullable Json json) {
    static final Reply ACCEPTED = new Reply(202, null);
  }

  private final Exchange exchange;
  private final JsonObject message;
  private final String method;
  private final JsonObject params;
  private final Optional<String> versionInBody;

  McpMessage(Exchange exchange, Json json) {
    this.exchange = exchange;
    this.message = json instanceof JsonObject object ? object : JsonObject.EMPTY;
    this.method = message.string("method").orElse("");
    this.params = message.object("params");
    this.versionInBody = params.object("_meta").string(META + "protocolVersion");
  }

  /** Returns the revision that the headers name. The oldest on this transport had no header. */
  String version() {
    return exchange.header("MCP-Protocol-Version").orElse(WITH_BATCHES);
  }

  boolean isRequest() {
    Json id = message.get("id");
    return !method.isEmpty() && (id instanceof JsonString || id instanceof JsonNumber);
  }

  boolean isHandshake() {
    return isRequest() && method.equals("initialize") && versionInBody.isEmpty();
  }

  Reply answer(McpTools tools, Token token) throws IOException {
    if (!message.string("jsonrpc").orElse("").equals("2.0") || method.isEmpty()) {
      return invalid("this is not a JSON-RPC 2.0 request or notification");
    } else if (isHandshake()) {
      return send(200, "result", handshake());
    } else if (!versionInBody.orElse(version()).equals(version())) {
      return mismatch("MCP-Protocol-Version");
    } else if (!VERSIONS.contains(version())) {
      return unsupportedVersion();
    } else if (!message.has("id") && method.startsWith("notifications/")) {
      return Reply.ACCEPTED;
    } else if (!isRequest()) {
      // A report sent as a notification could be refused without its sender ever knowing.
      return invalid("a request needs an id");
    }
    Optional<Reply> refusal = checkMetadata();
    return refusal.isPresent() ? refusal.get() : dispatch(tools, token);
  }

  /** The stateless revision requires these. Under the others, one that is given must be true. */
  private Optional<Reply> checkMetadata() {
    if (!mirrors(exchange.header("Mcp-Method"), method)) {
      return Optional.of(mismatch("Mcp-Method"));
    }
    Optional<String> name = params.string("name").or(() -> params.string("uri"));
    if (name.isPresent()
        && List.of("tools/call", "prompts/get", "resources/read").contains(method)
        && !mirrors(exchange.header("Mcp-Name").map(McpMessage::decoded), name.get())) {
      return Optional.of(mismatch("Mcp-Name"));
    }
    boolean complete =
        versionInBody.isPresent()
            && params.object("_meta").get(META + "clientCapabilities") instanceof JsonObject;
    String needed =
        "params._meta needs " + META + "protocolVersion and " + META + "clientCapabilities";
    return isStateless() && !complete
        ? Optional.of(error(400, INVALID_PARAMS, needed))
        : Optional.empty();
  }

  private boolean mirrors(Optional<String> header, String value) {
    return header.map(value::equals).orElse(!isStateless());
  }

  private static String decoded(String header) {
    Matcher encoded = ENCODED.matcher(header);
    try {
      return encoded.matches()
          ? new String(Base64.getDecoder().decode(encoded.group(1)), UTF_8)
          : header;
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }

  private Reply dispatch(McpTools tools, Token token) throws IOException {
    return switch (method) {
      case "ping" -> isStateless() ? noSuchMethod() : result(JsonObject.EMPTY);
      case "server/discover" ->
          cacheable(
              JsonObject.builder()
                  .put("supportedVersions", JsonArray.ofStrings(VERSIONS))
                  .put("capabilities", CAPABILITIES)
                  .build());
      case "tools/list" -> cacheable(McpTools.LIST);
      case "tools/call" ->
          tools
              .call(token, params.string("name").orElse(""), params.object("arguments"))
              .map(this::result)
              .orElseGet(() -> error(200, INVALID_PARAMS, "no such tool"));
      default -> noSuchMethod();
    };
  }

  private JsonObject handshake() {
    String version =
        params
            .string("protocolVersion")
            .filter(WITH_HANDSHAKE::contains)
            .orElse(WITH_HANDSHAKE.get(0));
    return JsonObject.builder()
        .put("protocolVersion", version)
        .put("capabilities", CAPABILITIES)
        .put("serverInfo", SERVER)
        .build();
  }

  private boolean isStateless() {
    return version().equals(STATELESS);
  }

  private Reply cacheable(JsonObject result) {
    JsonObject hinted =
        result.with("ttlMs", JsonNumber.of(0)).with("cacheScope", new JsonString("private"));
    return result(isStateless() ? hinted : result);
  }

  private Reply result(JsonObject result) {
    JsonObject complete =
        result
            .with("resultType", new JsonString("complete"))
            .with("_meta", result.object("_meta").with(META + "serverInfo", SERVER));
    return send(200, "result", isStateless() ? complete : result);
  }

  private Reply noSuchMethod() {
    return error(isStateless() ? 404 : 200, METHOD_NOT_FOUND, "no such method");
  }

  private Reply mismatch(String header) {
    return error(
        400, HEADER_MISMATCH, "the header " + header + " is missing, or differs from the body");
  }

  private Reply unsupportedVersion() {
    JsonObject data =
        JsonObject.builder()
            .put("requested", version())
            .put("supported", JsonArray.ofStrings(VERSIONS))
            .build();
    return send(
        400,
        "error",
        fault(UNSUPPORTED_VERSION, "unsupported protocol version").with("data", data));
  }

  Reply invalid(String reason) {
    return error(400, INVALID_REQUEST, reason);
  }

  Reply error(int status, int code, String reason) {
    return send(status, "error", fault(code, reason));
  }

  private static JsonObject fault(int code, String reason) {
    return JsonObject.builder().put("code", code).put("message", reason).build();
  }

  private Reply send(int status, String member, JsonObject value) {
    JsonObject.Builder reply = JsonObject.builder().put("jsonrpc", "2.0").put(member, value);
    Json id = message.get("id");
    if (id instanceof JsonString || id instanceof JsonNumber) {
      reply.put("id", id);
    } else if (version().compareTo(FIRST_WITHOUT_NULL_ID) < 0) {
      reply.put("id", JsonLiteral.NULL);
    }
    return new Reply(status, reply.build());
  }
}
