package dev.aer1.server.mcp;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.RecordingException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Router;
import dev.aer1.server.routes.JobStatus;
import dev.aer1.server.routes.Urls;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.write.LogArguments;
import dev.aer1.server.write.Logging;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The server's two MCP tools, with the hosted service's arguments and answers. */
final class McpTools {
  /** The result of {@code tools/list}. */
  static final JsonObject LIST = readList();

  private static final JsonObject LOG_SCHEMA =
      ((JsonObject) LIST.array("tools").get(0)).object("inputSchema");

  private final Logging logging;
  private final JobStatus status;
  private final Urls urls;
  private final BiConsumer<String, Throwable> failures;

  McpTools(Jobs jobs, Logging logging, Urls urls, BiConsumer<String, Throwable> failures) {
    this.logging = logging;
    this.status = new JobStatus(jobs, urls);
    this.urls = urls;
    this.failures = failures;
  }

  /** Returns nothing if there is no such tool. */
  Optional<JsonObject> call(Token token, String name, JsonObject arguments) throws IOException {
    try {
      return switch (name) {
        case "journal_log" -> Optional.of(log(token, arguments));
        case "workflow_close" -> Optional.of(close(token, arguments));
        default -> Optional.empty();
      };
    } catch (IllegalArgumentException e) {
      return Optional.of(
          refused(Code.INVALID_TOOL_ARGUMENTS.because(String.valueOf(e.getMessage()))));
    } catch (ApiException refusal) {
      return Optional.of(refused(refusal));
    } catch (RecordingException e) {
      return Optional.of(refused(refusalFor(e)));
    }
  }

  /** What concerns one job is a tool's error. Only what a retry may cure is left to HTTP. */
  private ApiException refusalFor(RecordingException failure) {
    if (failure.reason() == RecordingException.Reason.JOB_CLOSED) {
      return Code.JOB_CLOSED.because("the job is closed; use another job_id");
    }
    ApiException refusal = Router.refusalFor(failure);
    if (refusal.code() != Code.JOB_UNWRITABLE) {
      throw failure;
    }
    failures.accept("an MCP tool call failed", failure);
    return refusal;
  }

  private JsonObject log(Token token, JsonObject arguments) throws IOException {
    Logging.Result logged = logging.log(token.name(), new LogArguments(arguments, LOG_SCHEMA));
    Receipt receipt = logged.receipt();
    Link link = receipt.link().orElseThrow();
    JsonObject entry =
        JsonObject.builder()
            .put("entry_id", receipt.id())
            .put("sequence", link.seq())
            .put("tool_name", receipt.tool().name())
            .put("entry_hash", "sha256:" + Hashes.entryDigest(receipt))
            .put("prev_hash", "sha256:" + link.prevDigest())
            .build();
    JsonObject.Builder answer =
        JsonObject.builder()
            .put("status", "logged")
            .put("provenance_class", receipt.provenance().badge())
            .put("attests", "The server received this report at this time, and chained it.")
            .put("does_not_attest", "The server neither ran nor saw the reported call.")
            .put("job_id", link.jobId())
            .put("receipt_id", receipt.id())
            .put("entry", entry);
    if (logged.job().isPublic()) {
      answer.put("receipt_url", urls.publicReceipt(logged.job(), receipt));
    }
    JsonObject summary = answer.build();
    JsonObject id = JsonObject.builder().put("id", receipt.id()).build();
    // The text goes into a model's context, where the receipt's base64 would only cost tokens.
    return result(summary, false)
        .with("structuredContent", summary.with("receipt", receipt.toJson()))
        .with("_meta", JsonObject.builder().put("dev.zambo/receipt", id).build());
  }

  private JsonObject close(Token token, JsonObject arguments) throws IOException {
    boolean asHosted = !arguments.has("job_id") && arguments.has("_session_id");
    OwnedJob job =
        status.existing(token, arguments.requiredText(asHosted ? "_session_id" : "job_id"));
    return result(status.of(logging.close(job)), false);
  }

  private static JsonObject refused(ApiException refusal) {
    Code code = refusal.code() == Code.BAD_REQUEST ? Code.INVALID_TOOL_ARGUMENTS : refusal.code();
    JsonObject error =
        JsonObject.builder().put("code", code.word()).put("message", refusal.message()).build();
    return result(JsonObject.builder().put("error", error).build(), true);
  }

  private static JsonObject result(JsonObject content, boolean isError) {
    JsonObject text =
        JsonObject.builder()
            .put("type", "text")
            .put("text", JsonForm.LOSSLESS.text(content))
            .build();
    return JsonObject.builder()
        .put("content", new JsonArray(List.of(text)))
        .put("structuredContent", content)
        .put("isError", isError)
        .build();
  }

  private static JsonObject readList() {
    try (InputStream in = requireNonNull(McpTools.class.getResourceAsStream("tools.json"))) {
      return JsonReader.record(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
