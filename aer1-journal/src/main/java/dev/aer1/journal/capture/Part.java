package dev.aer1.journal.capture;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import java.util.ArrayList;
import java.util.List;

/** What is stored for one node of the original, with the marks on it and inside it. */
record Part(Json stored, List<Mark> marks, long weight) {
  static final Part NULL = plain(JsonLiteral.NULL, Weights.VALUE);

  static Part plain(Json stored, long weight) {
    return new Part(stored, List.of(), weight);
  }

  /** Returns null in the place of a value, with a commitment to it. */
  static Part leftOut(Place place, String as, Json original) {
    return NULL.marked(new Mark(place, as, original, null));
  }

  boolean hasMark(String as) {
    for (Mark mark : marks) {
      if (mark.as().equals(as)) {
        return true;
      }
    }
    return false;
  }

  Part marked(Mark mark) {
    List<Mark> more = new ArrayList<>(marks);
    more.add(mark);
    return new Part(stored, more, weight + mark.weight());
  }
}
