package dev.aer1.journal.capture.inspect;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import dev.aer1.model.json.JsonNumber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes what Jackson's serializers write, and makes a view of it. */
final class Tokens extends TokenBuffer {
  /** The most values that Jackson may write for one object, with those that it shapes. */
  private static final int MOST_VALUES = 1 << 16;

  private static final int DEEPEST = 32;

  private final Map<Class<?>, Omissions> omissions;
  private final List<Object> owners;
  private final AtomicInteger values;

  Tokens(ObjectCodec codec, Map<Class<?>, Omissions> omissions) {
    this(codec, omissions, List.of(), new AtomicInteger());
  }

  private Tokens(
      ObjectCodec codec,
      Map<Class<?>, Omissions> omissions,
      List<Object> owners,
      AtomicInteger values) {
    super(codec, false);
    this.omissions = omissions;
    this.owners = owners;
    this.values = values;
  }

  /** Counts values that are about to be written, if there is room for them. */
  boolean admits(int count) {
    boolean fits = count <= MOST_VALUES - values.get();
    values.addAndGet(fits ? count : 0);
    return fits;
  }

  /** Returns the tokens for one property of a bean. */
  Tokens inside(Object bean) {
    if (!admits(1) || owners.size() == DEEPEST) {
      throw new IllegalStateException("the value is too large or too deep");
    }
    List<Object> path = new ArrayList<>(owners);
    path.add(bean);
    return new Tokens(getCodec(), omissions, path, values);
  }

  @Override
  public void writeStartObject(@Nullable Object source) throws IOException {
    for (Object owner : owners) {
      if (owner == source) {
        throw new IllegalStateException("the value contains itself");
      }
    }
    super.writeStartObject(source);
    Omissions omitted = source == null ? null : omissions.get(source.getClass());
    if (omitted != null) {
      writeFieldName("");
      writeEmbeddedObject(omitted);
    }
  }

  /** A serializer that asks for a part to be written leaves it to us. */
  @Override
  public void writeObject(@Nullable Object value) throws IOException {
    writeEmbeddedObject(value);
  }

  @Override
  public void writeBinary(Base64Variant variant, byte[] bytes, int offset, int length)
      throws IOException {
    writeEmbeddedObject(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  @Override
  public void writeNumber(String literal) throws IOException {
    writeEmbeddedObject(new JsonNumber(literal));
  }

  @Override
  public void writeRawValue(String json) throws IOException {
    writeEmbeddedObject(JsonReader.read(json));
  }

  /** Returns the one value that was written. */
  @Nullable Object view() throws IOException {
    try (JsonParser parser = asParser()) {
      Object view = next(parser, parser.nextToken());
      if (parser.nextToken() != null) {
        throw new IOException("a second value was written");
      }
      return view;
    }
  }

  private static @Nullable Object next(JsonParser parser, @Nullable JsonToken token)
      throws IOException {
    if (token == null) {
      throw new IOException("no whole value was written");
    }
    return switch (token) {
      case START_OBJECT -> members(parser);
      case START_ARRAY -> items(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL, VALUE_EMBEDDED_OBJECT -> parser.getEmbeddedObject();
      default -> throw new IOException("a value is missing");
    };
  }

  private static View members(JsonParser parser) throws IOException {
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>();
    Omissions omitted = null;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Object value = next(parser, parser.nextToken());
      if (value instanceof Omissions note) {
        omitted = note;
      } else {
        members.add(Members.member(name, value));
      }
    }
    return Members.of(members, omitted);
  }

  private static View items(JsonParser parser) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      items.add(next(parser, token));
    }
    return new Items(items, items.size());
  }
}
