package dev.aer1.journal.capture.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.StdKeySerializers;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a value from Jackson, to be read like any other. A container that an annotation shapes goes
 * to Jackson's own serializer, once it is known to hold its content and to be small enough.
 */
final class HandBack extends JsonSerializer<Object> implements ContextualSerializer {
  private final @Nullable JsonSerializer<Object> own;

  /** The property whose annotations apply to what is behind a proxy or a forwarding container. */
  private final @Nullable BeanProperty shaping;

  HandBack() {
    this(null, null);
  }

  @SuppressWarnings("unchecked") // Jackson gives it only values of the type that it was made for.
  HandBack(@Nullable JsonSerializer<?> own, @Nullable BeanProperty shaping) {
    this.own = (JsonSerializer<Object>) own;
    this.shaping = shaping;
  }

  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider provider, @Nullable BeanProperty property) throws JsonMappingException {
    return new HandBack(provider.handlePrimaryContextualization(own, property), property);
  }

  @Override
  public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
      throws IOException {
    serializeWithType(value, out, provider, null);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator out, SerializerProvider provider, @Nullable TypeSerializer types)
      throws IOException {
    Kind kind = Kind.of(value.getClass());
    boolean isShaped = own != null || (shaping != null && kind == Kind.HIBERNATE);
    Object seen = isShaped ? peek(value) : null;
    if (seen != null && !(seen instanceof View)) {
      provider.findValueSerializer(seen.getClass(), shaping).serialize(seen, out, provider);
    } else if (own == null || seen instanceof Unread || (seen == null && kind != Kind.ANNOTATED)) {
      out.writeEmbeddedObject(value); // A class's own type id is added when it is described.
    } else if (!((Tokens) out).admits(countOf(seen))) {
      out.writeEmbeddedObject(Unread.oversize(value.getClass()));
    } else if (seen instanceof Members members && printsKeys(members, provider)) {
      out.writeEmbeddedObject(Unread.unserializable(value.getClass()));
    } else if (types == null) {
      own.serialize(value, out, provider);
    } else {
      own.serializeWithType(value, out, provider, types);
    }
  }

  @Override
  public boolean isEmpty(SerializerProvider provider, @Nullable Object value) {
    if (value == null || "".equals(value) || Optional.empty().equals(value)) {
      return true;
    }
    Object seen = peek(value);
    return (seen instanceof Items || seen instanceof Members)
        && (own == null ? countOf(seen) == 0 : own.isEmpty(provider, value));
  }

  /** Tells whether Jackson would name a member by the application's {@code toString}. */
  private boolean printsKeys(Members map, SerializerProvider provider) throws JsonMappingException {
    if (shaping != null && shaping.getAnnotation(JsonSerialize.class) != null) {
      return false;
    }
    for (Map.Entry<?, ?> member : map.members()) {
      Object key = member.getKey();
      if (key != null
          && !Ancestry.isJdk(key.getClass())
          && provider.findKeySerializer(key.getClass(), null)
              instanceof StdKeySerializers.Default) {
        return true;
      }
    }
    return false;
  }

  private static int countOf(@Nullable Object view) {
    if (view instanceof Items items) {
      return items.count();
    }
    return view instanceof Members members ? members.count() : 0;
  }

  /** Returns the view of a container or of a lazy value, and null for any other. */
  static @Nullable Object peek(Object value) {
    try {
      return switch (Kind.of(value.getClass())) {
        case ARRAY, CONTAINER, HIBERNATE -> Kind.inspect(value, null);
        default -> Hibernate.isUnloaded(value) ? Unread.unloaded(value.getClass()) : null;
      };
    } catch (Throwable unreadable) {
      return Unread.unserializable(value.getClass());
    }
  }
}
