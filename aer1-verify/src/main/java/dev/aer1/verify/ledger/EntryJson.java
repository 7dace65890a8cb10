package dev.aer1.verify.ledger;

import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.LedgerEntry.Adopted;
import dev.aer1.verify.ledger.LedgerEntry.Closed;
import dev.aer1.verify.ledger.LedgerEntry.Erased;
import dev.aer1.verify.ledger.LedgerEntry.Mark;
import dev.aer1.verify.ledger.LedgerEntry.OfJob;
import dev.aer1.verify.ledger.LedgerEntry.Reached;
import dev.aer1.verify.ledger.LedgerEntry.Replaced;
import dev.aer1.verify.ledger.LedgerEntry.Retired;
import dev.aer1.verify.ledger.LedgerEntry.Unknown;
import dev.aer1.verify.tlog.Hash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members of each kind of entry. */
final class EntryJson {
  /** No number is larger, so that every JSON reader takes it as it is. */
  private static final long LARGEST = (1L << 53) - 1;

  private EntryJson() {}

  static LedgerEntry read(JsonObject json) {
    Instant time = time(json, "time");
    String kind = json.requiredText("kind");
    return switch (kind) {
      case "reached" -> new Reached(time, head(json));
      case "closed" -> new Closed(time, head(json));
      case "adopted" -> new Adopted(time, head(json), ranges(json, "withheld"));
      case "erased" ->
          new Erased(
              time,
              head(json),
              ranges(json, "erased"),
              json.requiredText("reason"),
              optional(json, "continues"));
      case "retired" ->
          new Retired(time, head(json), json.requiredText("id"), json.requiredText("reason"));
      case "mark" -> new Mark(time, replaced(json));
      default -> new Unknown(time, kind);
    };
  }

  static JsonObject write(LedgerEntry entry) {
    JsonObject.Builder json = JsonObject.builder().put("time", entry.time().toEpochMilli());
    if (entry instanceof OfJob about) {
      put(json, about.job());
    }
    if (entry instanceof Reached) {
      json.put("kind", "reached");
    } else if (entry instanceof Closed) {
      json.put("kind", "closed");
    } else if (entry instanceof Adopted adopted) {
      json.put("kind", "adopted").put("withheld", toJson(adopted.withheld()));
    } else if (entry instanceof Erased erased) {
      json.put("kind", "erased").put("erased", toJson(erased.lines()));
      json.put("reason", erased.reason());
      erased.continues().ifPresent(root -> json.put("continues", root));
    } else if (entry instanceof Retired retired) {
      json.put("kind", "retired").put("id", retired.id()).put("reason", retired.reason());
    } else if (entry instanceof Mark mark) {
      json.put("kind", "mark");
      mark.replaces().ifPresent(old -> json.put("replaces", toJson(old)));
    } else {
      json.put("kind", ((Unknown) entry).kind());
    }
    return json.build();
  }

  private static JobHead head(JsonObject json) {
    return new JobHead(
        json.requiredText("job"),
        time(json, "first"),
        time(json, "last"),
        integer(json.get("lines"), "lines"),
        json.requiredText("seal"),
        optional(json, "root"));
  }

  private static void put(JsonObject.Builder json, JobHead job) {
    json.put("first", job.firstTime().toEpochMilli())
        .put("job", job.name())
        .put("last", job.lastTime().toEpochMilli())
        .put("lines", job.lines())
        .put("seal", job.seal());
    if (job.closed()) {
      json.put("root", job.rootHash().orElseThrow());
    }
  }

  private static Optional<Replaced> replaced(JsonObject json) {
    if (!json.has("replaces")) {
      return Optional.empty();
    }
    JsonObject old = json.object("replaces");
    return Optional.of(
        new Replaced(
            old.requiredString("origin"),
            integer(old.get("size"), "size"),
            Hash.parse(old.requiredText("root"))));
  }

  private static JsonObject toJson(Replaced old) {
    return JsonObject.builder()
        .put("origin", old.origin())
        .put("root", old.root().toString())
        .put("size", old.size())
        .build();
  }

  private static List<LineRange> ranges(JsonObject json, String name) {
    if (!(json.get(name) instanceof JsonArray all)) {
      throw fault(name, "a list of ranges");
    }
    List<LineRange> ranges = new ArrayList<>();
    for (Json item : all.items()) {
      if (!(item instanceof JsonArray pair) || pair.items().size() != 2) {
        throw fault(name, "a list of ranges");
      }
      ranges.add(
          new LineRange(integer(pair.items().get(0), name), integer(pair.items().get(1), name)));
    }
    return ranges;
  }

  private static JsonArray toJson(List<LineRange> ranges) {
    List<Json> pairs = new ArrayList<>();
    for (LineRange range : ranges) {
      pairs.add(new JsonArray(List.of(JsonNumber.of(range.first()), JsonNumber.of(range.last()))));
    }
    return new JsonArray(pairs);
  }

  private static Optional<String> optional(JsonObject json, String name) {
    return json.has(name) ? Optional.of(json.requiredText(name)) : Optional.empty();
  }

  private static Instant time(JsonObject json, String name) {
    return Instant.ofEpochMilli(integer(json.get(name), name));
  }

  private static long integer(@Nullable Json json, String name) {
    long value =
        json instanceof JsonNumber number && number.isPlainInteger()
            ? number.wholeValue().orElse(Long.MAX_VALUE)
            : Long.MAX_VALUE;
    if (value > LARGEST || value < -LARGEST) {
      throw fault(name, "an integer");
    }
    return value;
  }

  private static FormatException fault(String name, String wanted) {
    return new FormatException("ledger", "an entry's " + name + " is not " + wanted);
  }
}
