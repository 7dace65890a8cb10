package dev.aer1.verify.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Report;
import dev.aer1.verify.format.MerkleTree;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.Iterator;
import java.util.UUID;

/** Writes one section 8 workflow receipt: the steps first, since the root follows from them. */
final class WorkflowWriter {
  private final Report.Job job;
  private final String verifyUrl;
  private final JsonSink sink;
  private final MerkleTree tree = new MerkleTree(MerkleVersion.SEQ_OUTPUT_V1);
  private long steps;
  private String goal = "";
  private String closeReason = "";
  private Json output = JsonLiteral.NULL;

  WorkflowWriter(Report.Job job, String verifyUrl, JsonSink sink) {
    this.job = job;
    this.verifyUrl = verifyUrl;
    this.sink = sink;
  }

  void write(Iterator<Call> calls) throws IOException {
    header(); // Refuses a bad address before anything is written.
    while (calls.hasNext()) {
      Call call = calls.next();
      if (!call.isJournalEntry()) {
        add(call);
      } else if (call.seq().orElse(0) == 1) {
        goal = call.payload().object(Members.INPUTS).string(Members.GOAL).orElse("");
      } else if (call.seq().orElse(0) == job.entries()) {
        closeReason = call.payload().object(Members.OUTPUTS).string(Members.REASON).orElse("");
      }
    }
    if (steps == 0) {
      throw new IllegalStateException(
          "a workflow receipt needs a step, and job " + job.id() + " has no call");
    }
    sink.text("\n],")
        .text(JsonForm.LOSSLESS.text(header().toJson()).substring(1))
        .text("\n")
        .flush();
  }

  private void add(Call call) throws IOException {
    Receipt receipt = call.receipt();
    String hash = Hashes.outputDigest(receipt);
    Workflow.Step step =
        new Workflow.Step(
            ++steps,
            call.tool().name(),
            call.outcome().orElse(Outcome.UNKNOWN).word(),
            receipt.id(),
            hash,
            call.startedAt().toString(),
            receipt.createdAt(),
            hash);
    tree.add(step);
    output = call.outputs().orElse(JsonLiteral.NULL);
    sink.text(steps == 1 ? "{\"steps\":[\n" : ",\n").json(step.toJson());
  }

  private Workflow.Header header() {
    JsonObject finalOutput = JsonObject.builder().put("output", output).build();
    return new Workflow.Header(
        idFor("workflow"),
        idFor("receipt"),
        job.id(),
        goal.isEmpty() ? "job " + job.id() : goal,
        // That a job was closed does not say that it succeeded.
        closeReason.isEmpty() ? "closed" : closeReason,
        tree.root(),
        MerkleVersion.SEQ_OUTPUT_V1,
        Sha256.hex(JsonForm.SECTION_7_1.write(finalOutput)),
        verifyUrl);
  }

  /** The same job always gives the same ids. */
  private String idFor(String purpose) {
    return UUID.nameUUIDFromBytes((purpose + ":" + job.rootHash()).getBytes(UTF_8)).toString();
  }
}
