package dev.aer1.journal.capture.inspect;

import static dev.aer1.journal.capture.inspect.Libraries.get;

import dev.aer1.journal.capture.inspect.View.Masked;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A protobuf message is the fields that are set, under their JSON names. */
final class Protobuf {
  private Protobuf() {}

  static boolean isMessage(Ancestry ancestry) {
    return ancestry.find(Set.of("com.google.protobuf.MessageOrBuilder")) != null;
  }

  static View inspect(Object message) throws ReflectiveOperationException {
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>();
    for (Map.Entry<?, ?> set : ((Map<?, ?>) get(message, "getAllFields")).entrySet()) {
      Object field = set.getKey();
      Object value =
          (boolean) get(field, "isMapField") ? map((List<?>) set.getValue()) : set.getValue();
      members.add(
          Members.member(get(field, "getJsonName"), isRedacted(field) ? new Masked(value) : value));
    }
    Map<?, ?> unknown = (Map<?, ?>) get(get(message, "getUnknownFields"), "asMap");
    List<String> numbers = new ArrayList<>();
    unknown.keySet().forEach(number -> numbers.add(number.toString()));
    return Members.of(members, Omissions.of(message.getClass(), numbers));
  }

  private static View map(List<?> entries) throws ReflectiveOperationException {
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>();
    for (Object entry : entries) {
      members.add(Members.member(get(entry, "getKey"), get(entry, "getValue")));
    }
    return Members.of(members, null);
  }

  private static boolean isRedacted(Object field) throws ReflectiveOperationException {
    try {
      return (boolean) get(get(field, "getOptions"), "getDebugRedact");
    } catch (NoSuchMethodException before322) {
      return false;
    }
  }
}
