package dev.aer1.journal.redact;

import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The topics of a JSON object and of those around it, read only if a value is in doubt. */
final class Subject {
  /** How many objects further out still have a say. */
  private static final int LEVELS = 2;

  private static final int LONGEST = 512;

  private final JsonObject object;
  private final @Nullable Subject outer;
  private @Nullable Set<Topic> topics;

  Subject(JsonObject object, @Nullable Subject outer) {
    this.object = object;
    this.outer = outer;
  }

  boolean has(Topic topic, Names names) {
    Subject subject = this;
    for (int level = 0; subject != null && level <= LEVELS; level++, subject = subject.outer) {
      if (subject.ownTopics(names).contains(topic)) {
        return true;
      }
    }
    return false;
  }

  private Set<Topic> ownTopics(Names names) {
    if (topics == null) {
      topics = EnumSet.of(Topic.ANY);
      for (int i = 0; i < object.size(); i++) {
        if (!names.isPlain(object.name(i))) {
          Scan.addTopics(object.name(i), names, topics);
        }
        if (object.value(i) instanceof JsonString string && string.value().length() <= LONGEST) {
          Scan.addTopics(string.value(), names, topics);
        }
      }
    }
    return topics;
  }
}
