package dev.aer1.verify.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Evidence;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Payload;
import dev.aer1.verify.check.Query;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.ReceiptCheck;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.format.MerkleTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a handover bundle of the hosted service. Used once. */
public final class BundleCheck {
  private static final Finding TEXT =
      Code.BUNDLE_TEXT.notChecked(
          "no hash covers a bundle's goal, summary, previews, times or statuses");
  private static final Finding HOLDS =
      Code.MERKLE_ROOT.passed(
          "the steps give the Merkle root and the steps digest, and the closing receipt lists them");

  private final Evidence.Builder evidence;
  private Findings findings = Findings.NONE.plus(ReceiptCheck.UNSIGNED).plus(TEXT);

  /** Each step's output hash as bare hex, by its id, in order. */
  private final Map<String, String> steps = new LinkedHashMap<>();

  public BundleCheck(Query query) {
    evidence = new Evidence.Builder(query);
  }

  public Result check(JsonObject bundle) {
    long seq = 0;
    for (Json step : bundle.array("steps")) {
      seq++;
      try {
        checkStep(Syntax.object("steps", step), seq);
      } catch (FormatException e) {
        findings = findings.plus(Findings.of(e).at(seq, 0));
      }
    }
    try {
      if (findings.isSound()) {
        checkDigests(bundle);
        checkClosingReceipt(bundle);
        findings = findings.plus(HOLDS);
      }
    } catch (FormatException e) {
      findings = findings.plus(Findings.of(e));
    }
    JsonObject closing = bundle.object("workflow_receipt");
    return new Result(Kind.BUNDLE, findings, evidence.build(null, null), null, List.of(), closing);
  }

  private void checkStep(JsonObject step, long seq) {
    String id = Syntax.requireUuid(Members.ID, step.requiredText(Members.ID));
    String tool = step.requiredText(Members.TOOL);
    String digest = Syntax.bareDigest(Members.OUTPUT_HASH, step.requiredText(Members.OUTPUT_HASH));
    Provenance provenance = Provenance.of(step.requiredText(Members.PROVENANCE_CLASS));
    Code.ID.require(steps.put(id, digest) == null, "duplicate id: an earlier step has it");
    Code.NO_PAYLOAD.require(
        !HostedRecords.lacksPayload(step),
        "the step comes without its canonical_bytes, so it cannot be recomputed");
    Payload payload = payload(step, "sha256:" + digest);
    String version =
        step.string(Members.RECEIPT_SCHEMA_VERSION)
            .or(() -> payload.members().string(Members.RECEIPT_SCHEMA_VERSION))
            .orElse("");
    if (version.isEmpty() || payload.isLegacy(version)) {
      findings = findings.plus(ReceiptCheck.LEGACY.at(seq, 0));
    } else {
      payload.requireBinds(version, provenance);
      Code.BINDING.require(
          payload.members().object(Members.TOOL).string(Members.NAME).orElse(tool).equals(tool),
          "tool is not the payload's");
    }
    evidence.offer(new Facts(id, tool, digest, null, payload.members()), seq);
  }

  private void checkDigests(JsonObject bundle) {
    Code.STEPS.require(bundle.get("steps") instanceof JsonArray, "steps is not an array");
    MerkleTree tree = new MerkleTree(MerkleVersion.declaredIn(bundle));
    steps.forEach(tree::add);
    Code.MERKLE_ROOT.require(
        tree.root().equals(bundle.requiredText("merkle_root")),
        "merkle_root does not match the steps");
    Code.STEPS_DIGEST.require(
        stepsDigest(steps.keySet()).equals(bundle.requiredText("steps_digest")),
        "steps_digest does not match the steps' ids");
  }

  public static String stepsDigest(Collection<String> ids) {
    return Sha256.hex(String.join("\n", ids).getBytes(UTF_8));
  }

  private void checkClosingReceipt(JsonObject bundle) {
    Code.WORKFLOW_RECEIPT.require(
        bundle.get("workflow_receipt") instanceof JsonObject,
        "the bundle has no closing workflow_receipt");
    JsonObject closing = bundle.object("workflow_receipt");
    Finding fault = ReceiptCheck.fault(closing, Map.of());
    if (fault != null) {
      throw new FormatException(fault.check(), "in workflow_receipt, " + fault.reason());
    }
    String digest =
        Syntax.bareDigest(Members.OUTPUT_HASH, closing.requiredText(Members.OUTPUT_HASH));
    evidence.note(new Facts(closing.requiredText(Members.ID), "", digest, null, null));

    JsonObject output =
        payload(closing, closing.requiredText(Members.OUTPUT_HASH)).members().object("output");
    List<Map.Entry<String, String>> listed = new ArrayList<>();
    for (Json item : output.array("children")) {
      JsonObject child = Syntax.object("children", item);
      listed.add(
          Map.entry(
              child.requiredText(Members.ID),
              Syntax.bareDigest(Members.OUTPUT_HASH, child.requiredText(Members.OUTPUT_HASH))));
    }
    Code.WORKFLOW_RECEIPT.require(
        listed.equals(List.copyOf(steps.entrySet())),
        "the closing receipt lists other steps than the bundle has");
    requireSame(output.get("merkle_root"), bundle, "merkle_root");
    requireSame(output.get("steps_digest"), bundle, "steps_digest");
    requireSame(output.get("handover_id"), bundle, "id");
    requireSame(closing.get(Members.ID), bundle, "workflow_receipt_id");
  }

  private static void requireSame(@Nullable Json committed, JsonObject bundle, String member) {
    Code.WORKFLOW_RECEIPT.require(
        committed == null || !bundle.has(member) || committed.equals(bundle.get(member)),
        "the bundle's " + member + " is not the closing receipt's");
  }

  private static Payload payload(JsonObject record, String outputHash) {
    return Payload.of(
        Syntax.base64(Members.CANONICAL_BYTES, HostedRecords.base64Payload(record)), outputHash);
  }
}
