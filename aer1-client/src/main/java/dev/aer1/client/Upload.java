package dev.aer1.client;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.Hashes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings a server's copy of a job up to the store's. Its work grows only with what is missing. */
record Upload(RemoteJob remote, Publish what) {
  /** Small enough for a slow line within the time-out, and for a proxy's usual limit. */
  private static final int BATCH_BYTES = 1_000_000;

  JobState run(JournalStore store, boolean mayStart) throws IOException {
    // The server is asked first, so that what another publisher of this store sent is in our view.
    JobState theirs = remote.state().filter(state -> state.entries() > 0).orElse(null);
    if (theirs == null && !mayStart) {
      throw new ClientException(
          Reason.NOT_FOUND,
          "unpublished",
          name() + " is no longer on the server, so it is taken to be unpublished");
    }
    // Read before the job, which then has all that they cover.
    List<Anchor> anchors =
        AnchorLog.of(store, remote.id()).read().stream().filter(Upload::isWitnessed).toList();
    try (JobLines job = store.open(remote.id())) {
      byte[] last = job.last();
      if (last.length == 0) {
        throw new NoSuchFileException(remote.id(), null, "there is no such job");
      }
      Receipt head = receipt(last);
      long from = theirs == null ? 1 : resume(job, seq(head), theirs);
      String name = Hashes.seal(receipt(job.at(1)));
      // First, as a line that the server has must lose its payload before it is sent without.
      theirs = theirs == null ? null : remote.removals(store).sendErasures(theirs, name);
      if (what == Publish.WHOLE && theirs != null && theirs.withheld() && from <= seq(head)) {
        // Whoever has a link would see the new payloads, for want of an option that was forgotten.
        throw conflict(
            "payload_withheld",
            " is published without its payloads; go on withholding them, or unpublish it first");
      }
      JobState state = send(new LineReader(job.from(from)), theirs);
      if (state.entries() < seq(head)
          || (state.entries() == seq(head) && !state.seal().equals(Hashes.seal(head)))) {
        throw new ClientException(
            Reason.BAD_ANSWER,
            "the server took the lines of " + name() + ", but does not say that it has them");
      }
      state = theirs == null ? remote.removals(store).sendErasures(state, name) : state;
      return state.anchors() == anchors.size() ? state : send(anchors, state);
    }
  }

  private static boolean isWitnessed(Anchor anchor) {
    return !(anchor.proof() instanceof Anchor.Nostr nostr)
        || nostr.status() != Anchor.Status.PENDING;
  }

  private JobState send(List<Anchor> anchors, JobState before) throws IOException {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    for (Anchor anchor : anchors) {
      byte[] line = Anchors.line(anchor);
      if (batch.size() > 0 && batch.size() + line.length > BATCH_BYTES) {
        remote.addAnchors(batch.toByteArray());
        batch.reset();
      }
      batch.writeBytes(line);
    }
    return batch.size() > 0 ? remote.addAnchors(batch.toByteArray()) : before;
  }

  /** Returns the first position to send, once the server's last line is found to be ours. */
  private long resume(JobLines job, long entries, JobState theirs) throws IOException {
    if (!theirs.published()) {
      throw conflict("wrong_kind", " is a logged job on the server; use another id");
    } else if (theirs.entries() > entries) {
      throw conflict(
          "fork",
          " has " + theirs.entries() + " entries on the server, and only " + entries + " here");
    }
    if (!Hashes.seal(receipt(job.at(theirs.entries()))).equals(theirs.seal())) {
      throw conflict(
          "fork", " differs from the server's copy: it was rewritten, or its id was used before");
    }
    // Given that line again, the server objects if it shows a payload that we mean to withhold.
    return what == Publish.WHOLE ? theirs.entries() + 1 : theirs.entries();
  }

  private JobState send(LineReader lines, @Nullable JobState before) throws IOException {
    JobState state = before;
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
      byte[] bytes =
          what == Publish.WHOLE
              ? line.bytes()
              : JsonForm.LOSSLESS.write(
                  receipt(line.bytes()).toJson().without(Members.CANONICAL_BYTES));
      if (batch.size() > 0 && batch.size() + bytes.length > BATCH_BYTES) {
        state = remote.append(batch.toByteArray());
        batch.reset();
      }
      batch.writeBytes(bytes);
      batch.write('\n');
    }
    return batch.size() > 0 ? remote.append(batch.toByteArray()) : requireNonNull(state);
  }

  private static Receipt receipt(byte[] line) {
    return Receipt.of(JsonReader.record(line, 0, LineReader.trimBlank(line, 0, line.length)));
  }

  private long seq(Receipt receipt) {
    return receipt
        .link()
        .filter(link -> link.jobId().equals(remote.id()))
        .orElseThrow(
            () ->
                new FormatException(
                    "job_id", "the last line of " + name() + " is not a line of that job"))
        .seq();
  }

  private ClientException conflict(String code, String fault) {
    return new ClientException(Reason.CONFLICT, code, name() + fault);
  }

  private String name() {
    return "job " + Http.brief(remote.id());
  }
}
