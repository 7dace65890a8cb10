package dev.aer1.model.json;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Names;
import dev.aer1.model.internal.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON object. Its member names are distinct, and in RFC 8785's order: by UTF-16 unit. */
public final class JsonObject implements Json {
  /** The object with no members. */
  public static final JsonObject EMPTY = builder().build();

  private record Member(String name, Json value) implements Comparable<Member> {
    @Override
    public int compareTo(Member other) {
      return Names.compare(name, other.name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Member that && name.equals(that.name) && value.equals(that.value);
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + value.hashCode();
    }
  }

  private final Member[] members;

  private JsonObject(Member[] members) {
    this.members = members;
  }

  /** Returns an empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the count of members. */
  public int size() {
    return members.length;
  }

  /** Returns the name of the member at an index. */
  public String name(int index) {
    return members[index].name;
  }

  /** Returns the value of the member at an index. */
  public Json value(int index) {
    return members[index].value;
  }

  /** Returns a member's value, or null if there is no such member. */
  public @Nullable Json get(String name) {
    int index = indexOf(name);
    return index < 0 ? null : members[index].value;
  }

  /** Tells whether there is such a member, whatever its value. */
  public boolean has(String name) {
    return indexOf(name) >= 0;
  }

  /** Returns a member's value if it is a string. */
  public Optional<String> string(String name) {
    return get(name) instanceof JsonString string ? Optional.of(string.value()) : Optional.empty();
  }

  /** Returns a member's value if it is a whole number. */
  public OptionalLong integer(String name) {
    return get(name) instanceof JsonNumber number ? number.wholeValue() : OptionalLong.empty();
  }

  /** Returns a member's value if it is an object, and else the empty object. */
  public JsonObject object(String name) {
    return get(name) instanceof JsonObject object ? object : EMPTY;
  }

  /** Returns a member's items if it is an array, and else none. */
  public List<Json> array(String name) {
    return get(name) instanceof JsonArray array ? array.items() : List.of();
  }

  /** Returns a member that must be a string, or throws a {@link FormatException} that names it. */
  public String requiredString(String name) {
    Json value = get(name);
    if (value instanceof JsonString string) {
      return string.value();
    }
    throw new FormatException(
        name, value == null ? "missing required member: " + name : name + " is not a string");
  }

  /** As {@link #requiredString}, for a string that must not be empty. */
  public String requiredText(String name) {
    return Syntax.requireText(name, requiredString(name));
  }

  /** As {@link #requiredString}, for a boolean. */
  public boolean requiredBoolean(String name) {
    Json value = get(name);
    if (value != JsonLiteral.TRUE && value != JsonLiteral.FALSE) {
      throw new FormatException(name, name + " is not a boolean");
    }
    return value == JsonLiteral.TRUE;
  }

  /** Returns a copy in which a member is added or replaced. */
  public JsonObject with(String name, Json value) {
    int index = indexOf(name);
    int at = index < 0 ? -index - 1 : index;
    Member[] copy = Arrays.copyOf(members, index < 0 ? members.length + 1 : members.length);
    if (index < 0) {
      System.arraycopy(members, at, copy, at + 1, members.length - at);
    }
    copy[at] = new Member(name, requireNonNull(value));
    return new JsonObject(copy);
  }

  /** Returns a copy that lacks a member. */
  public JsonObject without(String name) {
    int index = indexOf(name);
    if (index < 0) {
      return this;
    }
    Member[] copy = Arrays.copyOf(members, members.length - 1);
    System.arraycopy(members, index + 1, copy, index, copy.length - index);
    return new JsonObject(copy);
  }

  private int indexOf(String name) {
    int low = 0;
    int high = members.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = Names.compare(members[middle].name, name);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject that && Arrays.equals(members, that.members);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(members);
  }

  @Override
  public String toString() {
    return Arrays.stream(members)
        .map(member -> member.name + "=" + member.value)
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Collects members in any order. Not thread-safe. */
  public static final class Builder {
    /** Up to this count, moving each member into its place beats sorting at the end. */
    private static final int SORTED_ON_ARRIVAL = 16;

    private Member[] members = new Member[8];
    private int size;

    /** Whether the names so far are distinct and in order. */
    private boolean ascending = true;

    private Builder() {}

    /** Adds a member. */
    public Builder put(String name, Json value) {
      Member member = new Member(requireNonNull(name), requireNonNull(value));
      if (size == members.length) {
        members = Arrays.copyOf(members, size * 2);
      }
      int at = size++;
      while (ascending && at > 0) {
        int order = members[at - 1].compareTo(member);
        if (order < 0) {
          break;
        }
        ascending = order > 0 && size <= SORTED_ON_ARRIVAL;
        if (ascending) {
          members[at] = members[at - 1];
          at--;
        }
      }
      members[at] = member;
      return this;
    }

    /** Adds a string. */
    public Builder put(String name, String value) {
      return put(name, new JsonString(value));
    }

    /** Adds an integer. */
    public Builder put(String name, long value) {
      return put(name, JsonNumber.of(value));
    }

    /** Adds a boolean. */
    public Builder put(String name, boolean value) {
      return put(name, JsonLiteral.of(value));
    }

    /** Returns a name that was added twice, or null if there is none. */
    public @Nullable String repeatedName() {
      if (!ascending) {
        Arrays.sort(members, 0, size);
        for (int i = 1; i < size; i++) {
          if (members[i].name.equals(members[i - 1].name)) {
            return members[i].name;
          }
        }
        ascending = true;
      }
      return null;
    }

    /** Returns the members so far, sorted by name. Those with one name keep their order. */
    public List<Map.Entry<String, Json>> members() {
      return Arrays.stream(members, 0, size)
          .sorted()
          .map(member -> Map.entry(member.name, member.value))
          .toList();
    }

    /**
     * Returns the object.
     *
     * @throws FormatException if a name was added twice
     */
    public JsonObject build() {
      String repeated = repeatedName();
      if (repeated != null) {
        throw new FormatException("duplicate_member", "duplicate member name: " + repeated);
      }
      return new JsonObject(Arrays.copyOf(members, size));
    }
  }
}
