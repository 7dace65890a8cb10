package dev.aer1.journal.capture.inspect;

import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One level of a Java object. Its parts are Java values that are still to be read, or views. */
public sealed interface View {
  /** An array, whose items are safe to iterate over. */
  record Items(Iterable<?> items, int count) implements View {}

  /** An object, whose members are safe to iterate over. */
  record Members(
      Iterable<? extends Map.Entry<?, ?>> members, int count, @Nullable Omissions omissions)
      implements View {
    static Members of(List<? extends Map.Entry<?, ?>> members, @Nullable Omissions omissions) {
      return new Members(members, members.size(), omissions);
    }

    static Map.Entry<Object, @Nullable Object> member(Object name, @Nullable Object value) {
      return new AbstractMap.SimpleImmutableEntry<>(name, value);
    }
  }

  /** Binary data: the rest of a buffer, whose position must stay as it is. */
  record Binary(ByteBuffer bytes) implements View {}

  /** A value that is not read, with the format's word for why. */
  record Unread(String as, Class<?> type) implements View {
    /** Reading it would consume it, wait for it, or compute it. */
    public static Unread stream(Class<?> type) {
      return new Unread("stream", type);
    }

    /** Reading it would load it. */
    public static Unread unloaded(Class<?> type) {
      return new Unread("unloaded", type);
    }

    /** It has no JSON, or none that can be had without running its code. */
    public static Unread unserializable(Class<?> type) {
      return new Unread("unserializable", type);
    }

    /** It is too large even to read. */
    public static Unread oversize(Class<?> type) {
      return new Unread("oversize", type);
    }
  }

  /** A value that its class masks when it shows it. */
  record Masked(@Nullable Object value) implements View {}

  /** A value that its class gives a name to, as {@code record Password(String value)} does. */
  record Labelled(String label, @Nullable Object value) implements View {}

  /** The names of an object's Java members that were not read. */
  record Omissions(Class<?> type, List<String> names) {
    static @Nullable Omissions of(Class<?> type, List<String> names) {
      return names.isEmpty() ? null : new Omissions(type, names);
    }
  }
}
