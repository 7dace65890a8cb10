package dev.aer1.journal.capture.inspect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.util.NameTransformer;
import dev.aer1.canonical.internal.Beans;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one of Jackson's properties from its field, or from a getter that is marked for it. */
final class FieldWriter extends BeanPropertyWriter {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Property property;

  /** Writes a property that is {@code @JsonUnwrapped}. */
  private @Nullable BeanPropertyWriter unwrapping;

  private FieldWriter(BeanPropertyWriter base, PropertyName name, @Nullable Property property) {
    super(base, name);
    this.property = property;
  }

  /** Returns null for a property that cannot be had, and strikes any other off the omitted. */
  static @Nullable BeanPropertyWriter replacing(
      BeanPropertyWriter writer, Layout layout, Set<String> omitted) {
    Member member = writer.getMember() == null ? null : writer.getMember().getMember();
    if (member == null
        || !(writer.isUnwrapping() || writer.getClass() == BeanPropertyWriter.class)) {
      return writer; // A property that the author declared, such as an any-getter.
    }
    Property property =
        layout.properties().stream()
            .filter(it -> member.equals(it.accessor()) || member.equals(it.field()))
            .findFirst()
            .orElse(null);
    if (property == null && member instanceof Field field) {
      property = layout.propertyOf(field);
    }
    boolean isUnmarked = member instanceof Method getter && !isMarked(getter);
    if (isUnmarked && property == null) {
      return null;
    }
    omitted.remove(property == null ? Layout.nameOf(member) : property.name());
    FieldWriter safe = new FieldWriter(writer, writer.getFullName(), property);
    if (isUnmarked && property != null && property.isOpen()) {
      safe._accessorMethod = null;
      safe._field = property.field();
    }
    JsonUnwrapped unwrapped = writer.getAnnotation(JsonUnwrapped.class);
    if (writer.isUnwrapping() && unwrapped != null) {
      safe.unwrapping =
          safe.unwrappingWriter(
              NameTransformer.simpleTransformer(unwrapped.prefix(), unwrapped.suffix()));
    } else if (!Beans.isShaped(writer)) {
      safe.assignSerializer(new HandBack());
    }
    return safe;
  }

  private static boolean isMarked(Method getter) {
    return getter.isAnnotationPresent(JsonProperty.class)
        || getter.isAnnotationPresent(JsonGetter.class)
        || getter.isAnnotationPresent(JsonSerialize.class);
  }

  @Override
  protected BeanPropertyWriter _new(PropertyName name) {
    FieldWriter renamed = new FieldWriter(this, name, property);
    renamed.unwrapping = unwrapping;
    return renamed;
  }

  @Override
  public void serializeAsField(Object bean, JsonGenerator out, SerializerProvider provider)
      throws IOException {
    for (Map.Entry<?, ?> member : members(bean, (Tokens) out, provider).members()) {
      if (member.getKey() instanceof String name) {
        out.writeFieldName(name);
        out.writeEmbeddedObject(
            property == null ? member.getValue() : property.dressed(member.getValue()));
      }
    }
  }

  /** Writes to tokens of its own, so that a failure costs only this property. */
  private Members members(Object bean, Tokens outer, SerializerProvider provider) {
    Unread unread;
    try {
      unread = obstacle(bean);
      if (unread == null) {
        Tokens own = outer.inside(bean);
        own.writeStartObject();
        if (unwrapping != null) {
          unwrapping.serializeAsField(bean, own, provider);
        } else {
          super.serializeAsField(bean, own, provider);
        }
        own.writeEndObject();
        return (Members) requireNonNull(own.view());
      }
    } catch (Exception | StackOverflowError | LinkageError | AssertionError failure) {
      if (failure instanceof InvocationTargetException
          && failure.getCause() instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      unread = Unread.unserializable(getType().getRawClass());
    }
    return Members.of(List.of(Members.member(getName(), unread)), null);
  }

  /** Finds a value that Jackson would load or compute if it wrote it. */
  private @Nullable Unread obstacle(Object bean) throws ReflectiveOperationException {
    if (property == null) {
      return null;
    } else if (Hibernate.isUnloadedField(bean, property.field())) {
      return Unread.unloaded(property.field().getType());
    }
    Object value = property.isOpen() ? property.field().get(bean) : null;
    return value != null && HandBack.peek(value) instanceof Unread unread ? unread : null;
  }
}
