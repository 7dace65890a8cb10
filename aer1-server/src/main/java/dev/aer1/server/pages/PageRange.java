package dev.aer1.server.pages;

import dev.aer1.model.json.JsonObject;

/**
 * A page's place in a job that is too long for one. All of it is the server's word, and none of it
 * is free text, which could stand beside the browser's verdict and pass for part of it.
 *
 * @param brokenAt the first broken entry of the whole job, or 0 if none was found or looked for
 * @param bytes the size of the whole job
 */
record PageRange(long from, long to, long entries, long bytes, long brokenAt, String rootHash) {
  long previous() {
    return from == 1 ? 0 : Math.max(1, from - Excerpt.ENTRIES);
  }

  long next() {
    return to == entries ? 0 : to + 1;
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("from", from)
        .put("to", to)
        .put("entries", entries)
        .put("previous", previous())
        .put("next", next())
        .put("last", Math.max(next(), entries - Excerpt.ENTRIES + 1))
        .put("fits", entries <= ReportFile.MAX_ENTRIES && bytes <= ReportFile.MAX_JOURNAL_BYTES)
        .put("brokenAt", brokenAt)
        .put("rootHash", rootHash)
        .build();
  }
}
