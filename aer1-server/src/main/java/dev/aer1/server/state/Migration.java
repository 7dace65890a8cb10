package dev.aer1.server.state;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.state.ReceiptIndex.Entry;
import dev.aer1.verify.io.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Enters into the tables what version 0.1.0 kept in logs: the lists of links, and the public index.
 * Its byte offsets become positions.
 *
 * <p>The logs are only read, and no step undoes a later change. So after a crash it is simply run
 * again, and any number of servers may run it at once, even while one of them is already serving.
 */
final class Migration {
  private static final int CHUNK = 1 << 16;
  private static final String DONE = "migrated";
  private static final String LINK_LISTS = "server-link-lists";
  private static final String PUBLIC_JOBS = "server-public-jobs";
  private static final String PUBLIC_RECEIPTS = "server-public-receipts";

  private final JournalStore store;
  private final ServerState state;
  private final Map<List<String>, long[]> lineEnds = new HashMap<>();

  Migration(JournalStore store, ServerState state) {
    this.store = store;
    this.state = state;
  }

  void run() throws IOException {
    StateTable settings = new StateTable(store, "settings");
    // A store without such logs is not marked, since they may yet be copied into it.
    if (settings.get(DONE).isPresent()
        || (logsIn(LINK_LISTS).isEmpty() && logsIn(PUBLIC_JOBS).isEmpty())) {
      return;
    }
    for (String list : logsIn(LINK_LISTS)) {
      migrateLinks(list);
    }
    for (String log : logsIn(PUBLIC_JOBS)) {
      for (JsonObject job : read(PUBLIC_JOBS, log)) {
        state.index().addOwner(job.requiredText("owner"), job.requiredText("id"));
      }
    }
    for (String log : logsIn(PUBLIC_RECEIPTS)) {
      migrateReceipts(log);
    }
    settings.update(DONE, before -> JsonObject.builder().put("from", "0.1.0").build());
  }

  private void migrateLinks(String list) throws IOException {
    StateTable links = new StateTable(store, "links");
    long number = 0;
    for (JsonObject listed : read(LINK_LISTS, list)) {
      String id = listed.requiredText("id");
      state.links().addToList(list, ++number, id);
      JsonObject link = links.get(id).orElse(JsonObject.EMPTY);
      if (link.has("offset")) {
        Json seq = JsonNumber.of(position(link));
        links.update(id, now -> now.orElseThrow().without("offset").with("seq", seq));
      }
    }
  }

  private void migrateReceipts(String log) throws IOException {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (JsonObject old : read(PUBLIC_RECEIPTS, log)) {
      Entry entry =
          Entry.of(
              old.requiredText("id"),
              old.requiredText("owner"),
              old.requiredText("job_id"),
              position(old),
              old.requiredText("metadata_hash"));
      entries.merge(entry.key(), entry, Entry::orMoved);
    }
    new ReceiptIndex(store).add(entries.values(), (present, old) -> present);
  }

  /** If the job has since been replaced, this is of another line, which a reader then notices. */
  private long position(JsonObject pointer) throws IOException {
    List<String> job = List.of(pointer.requiredText("owner"), pointer.requiredText("job_id"));
    long[] ends = lineEnds.get(job);
    if (ends == null) {
      ends = lineEnds(state.jobs().find(job.get(0), job.get(1)));
      lineEnds.put(job, ends);
    }
    int found = Arrays.binarySearch(ends, pointer.integer("offset").orElseThrow());
    return found < 0 ? -found : found + 1;
  }

  /** Returns the offset of each LF. */
  private long[] lineEnds(Optional<OwnedJob> job) throws IOException {
    LongStream.Builder ends = LongStream.builder();
    if (job.isPresent()) {
      try (StoredJob stored = state.jobs().open(job.get())) {
        InputStream in = stored.lines().from(1);
        long offset = 0;
        for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
          for (int i = 0; i < chunk.length; i++) {
            if (chunk[i] == '\n') {
              ends.add(offset + i);
            }
          }
          offset += chunk.length;
        }
      }
    }
    return ends.build().toArray();
  }

  private List<String> logsIn(String area) throws IOException {
    return store.area(area).jobIds();
  }

  private List<JsonObject> read(String area, String log) throws IOException {
    List<JsonObject> records = new ArrayList<>();
    try (JobLines stored = store.area(area).open(log)) {
      LineReader lines = new LineReader(stored.from(1));
      for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
        records.add(StateTable.parse(line.bytes()));
      }
    }
    return records;
  }
}
