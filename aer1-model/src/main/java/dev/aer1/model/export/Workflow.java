package dev.aer1.model.export;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A section 8 workflow receipt: steps under one Merkle root. Its header and its steps are read and
 * written on their own too, so that a long one can stream.
 */
public record Workflow(Header header, List<Step> steps) {
  /** The {@code type} that marks a workflow receipt. */
  public static final String TYPE = "verifiable-workflow-receipt";

  /** Checks that there are steps, in order, and no two with one receipt id. */
  public Workflow {
    steps = List.copyOf(steps);
    if (steps.isEmpty()) {
      throw new FormatException("steps", "steps is not a non-empty array");
    }
    Set<String> ids = new HashSet<>();
    for (Step step : steps) {
      step.requireAt(ids.size() + 1L, !ids.add(step.receiptId()));
    }
  }

  /** Reads a workflow receipt, and ignores other members. */
  public static Workflow of(JsonObject json) {
    return new Workflow(
        Header.of(json),
        json.array("steps").stream().map(step -> Step.of(Syntax.object("steps", step))).toList());
  }

  /** Returns the whole record. */
  public JsonObject toJson() {
    return header
        .toJson()
        .with("steps", new JsonArray(steps.stream().<Json>map(Step::toJson).toList()));
  }

  /**
   * All of a workflow receipt but its steps.
   *
   * @param outputHash the bare hex hash of the workflow's final output
   */
  public record Header(
      String workflowId,
      String receiptId,
      String sessionId,
      String goal,
      String status,
      String merkleRoot,
      MerkleVersion merkleVersion,
      String outputHash,
      String verifyUrl) {
    private static final String VERSION = "1";
    private static final Pattern URL = Pattern.compile("(?i)https?://[^\\s/?#]\\S*");

    /** Checks the syntax. */
    public Header {
      Syntax.requireUuid("workflow_id", workflowId);
      Syntax.requireUuid("receipt_id", receiptId);
      Syntax.requireText("session_id", sessionId);
      Syntax.requireText("goal", goal);
      Syntax.requireText("status", status);
      Syntax.requireDigest("merkle_root", merkleRoot);
      requireNonNull(merkleVersion);
      Syntax.requireDigest("output_hash", outputHash);
      if (!URL.matcher(verifyUrl).matches()) {
        throw new FormatException("verify_url", "verify_url is not an http or https URL");
      }
    }

    /** Reads a workflow receipt's members other than {@code steps}. */
    public static Header of(JsonObject json) {
      if (!json.requiredText("type").equals(TYPE)) {
        throw new FormatException("type", "type is not " + TYPE);
      }
      if (!json.requiredText("version").equals(VERSION)) {
        throw new FormatException("version", "version is not " + VERSION);
      }
      return new Header(
          json.requiredText("workflow_id"),
          json.requiredText("receipt_id"),
          json.requiredText("session_id"),
          json.requiredText("goal"),
          json.requiredText("status"),
          json.requiredText("merkle_root"),
          MerkleVersion.declaredIn(json),
          json.requiredText("output_hash"),
          json.requiredText("verify_url"));
    }

    /** Returns the record without {@code steps}. */
    public JsonObject toJson() {
      return JsonObject.builder()
          .put("goal", goal)
          .put("merkle_root", merkleRoot)
          .put("merkle_version", merkleVersion.word())
          .put("output_hash", outputHash)
          .put("receipt_id", receiptId)
          .put("session_id", sessionId)
          .put("status", status)
          .put("type", TYPE)
          .put("verify_url", verifyUrl)
          .put("version", VERSION)
          .put("workflow_id", workflowId)
          .build();
    }
  }

  /**
   * One step.
   *
   * @param seq the position, from 1
   * @param receiptHash the output hash of the step's receipt, as bare hex
   * @param outputHash the same again, which {@link MerkleVersion#SEQ_OUTPUT_V1} needs
   */
  public record Step(
      long seq,
      String tool,
      String status,
      String receiptId,
      String receiptHash,
      String startedAt,
      String endedAt,
      @Nullable String outputHash) {
    /** Checks the syntax, and drops any {@code sha256:} before the output hash. */
    public Step {
      Syntax.requireSeq(seq);
      Syntax.requireText("tool", tool);
      Syntax.requireText("status", status);
      Syntax.requireText("receipt_id", receiptId);
      Syntax.requireDigest("receipt_hash", receiptHash);
      Syntax.requireText("started_at", startedAt);
      Syntax.requireText("ended_at", endedAt);
      outputHash = outputHash == null ? null : Syntax.bareDigest("output_hash", outputHash);
    }

    /** Reads a step, and ignores other members. */
    public static Step of(JsonObject json) {
      return new Step(
          json.integer("seq").orElse(0),
          json.requiredText("tool"),
          json.requiredText("status"),
          json.requiredText("receipt_id"),
          json.requiredText("receipt_hash"),
          json.requiredText("started_at"),
          json.requiredText("ended_at"),
          json.has("output_hash") ? json.requiredText("output_hash") : null);
    }

    /**
     * Requires that the step may stand at a position.
     *
     * @param repeated whether an earlier step has its receipt id
     */
    public void requireAt(long position, boolean repeated) {
      if (seq != position) {
        throw new FormatException("seq", "seq is " + seq + " where " + position + " is due");
      }
      if (repeated) {
        throw new FormatException("receipt_id", "duplicate receipt_id: an earlier step has it");
      }
    }

    /** Returns the step as a workflow holds it. */
    public JsonObject toJson() {
      JsonObject.Builder json =
          JsonObject.builder()
              .put("ended_at", endedAt)
              .put("receipt_hash", receiptHash)
              .put("receipt_id", receiptId)
              .put("seq", seq)
              .put("started_at", startedAt)
              .put("status", status)
              .put("tool", tool);
      return (outputHash == null ? json : json.put("output_hash", outputHash)).build();
    }
  }
}
