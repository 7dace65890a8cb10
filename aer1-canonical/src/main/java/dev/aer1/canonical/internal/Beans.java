package dev.aer1.canonical.internal;

import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIdentityReference;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets Jackson up to name a bean's properties and to leave their values to the conversion. */
public final class Beans {
  /** A property with one of these is written by Jackson, so that the annotation takes effect. */
  private static final List<Class<? extends Annotation>> SHAPING =
      List.of(
          JsonFilter.class,
          JsonFormat.class,
          JsonIdentityInfo.class,
          JsonIdentityReference.class,
          JsonIgnoreProperties.class,
          JsonIncludeProperties.class,
          JsonSerialize.class,
          JsonTypeInfo.class);

  private static final HandBack HAND_BACK = new HandBack();

  private static final class Canonical {
    static final ObjectMapper MAPPER = mapper(new OurTypes(), new Properties());
  }

  private Beans() {}

  /** Returns a mapper that writes dates and the like as the canonicalizer does. */
  public static ObjectMapper mapper(Serializers ownTypes, BeanSerializerModifier properties) {
    ObjectMapper mapper =
        new ObjectMapper()
            .registerModules(new Jdk8Module(), new JavaTimeModule())
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(
                SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
                SerializationFeature.FAIL_ON_SELF_REFERENCES,
                SerializationFeature.WRAP_EXCEPTIONS);
    return mapper.setSerializerFactory(
        mapper
            .getSerializerFactory()
            .withAdditionalSerializers(ownTypes)
            .withSerializerModifier(properties));
  }

  /** Tells whether an annotation says how a property's value is written. */
  public static boolean isShaped(BeanPropertyWriter property) {
    JsonInclude include = property.getAnnotation(JsonInclude.class);
    return property.hasSerializer()
        || (include != null && include.content() != JsonInclude.Include.ALWAYS)
        || SHAPING.stream().anyMatch(shaping -> property.getAnnotation(shaping) != null);
  }

  static BeanWriter writer(Conversion conversion) {
    return new BeanWriter(conversion, Canonical.MAPPER);
  }

  /** Keeps from Jackson, even inside a value that it shapes, what it would consume or garble. */
  private static final class OurTypes extends Serializers.Base {
    @Override
    public @Nullable JsonSerializer<?> findSerializer(
        SerializationConfig config, JavaType type, BeanDescription description) {
      return switch (Kind.of(type.getRawClass())) {
        case BEAN, NUMBER, SQL_TIMESTAMP -> null;
        default -> HAND_BACK;
      };
    }
  }

  private static final class HandBack extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider) {
      ((BeanWriter) out).writeObject(value);
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator out, SerializerProvider provider, TypeSerializer types) {
      serialize(value, out, provider); // A class's own type id is added when it is described.
    }

    @Override
    public boolean isEmpty(SerializerProvider provider, @Nullable Object value) {
      if (value == null || value instanceof CharSequence) {
        return value == null || value.toString().isEmpty();
      }
      if (value instanceof Optional<?> optional) {
        return optional.isEmpty();
      }
      try {
        JsonSerializer<Object> own = provider.findValueSerializer(value.getClass());
        return !(own instanceof HandBack) && own.isEmpty(provider, value);
      } catch (JsonMappingException unreadable) {
        return false; // Writing it will report the cause.
      }
    }
  }

  private static final class Properties extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
        SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
      properties.replaceAll(
          property -> property.getClass() == BeanPropertyWriter.class ? guard(property) : property);
      return properties;
    }

    private static BeanPropertyWriter guard(BeanPropertyWriter property) {
      if (!isShaped(property)) {
        property.assignSerializer(HAND_BACK);
      }
      return new GuardedProperty(property, property.getFullName());
    }
  }

  /** Puts the name of a getter that throws into the refusal. */
  private static final class GuardedProperty extends BeanPropertyWriter {
    private static final long serialVersionUID = 1;

    GuardedProperty(BeanPropertyWriter property, PropertyName name) {
      super(property, name);
    }

    @Override
    protected BeanPropertyWriter _new(PropertyName name) {
      return new GuardedProperty(this, name);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator out, SerializerProvider provider) {
      Conversion conversion = ((BeanWriter) out).conversion;
      TreeBuilder.Frame frame = conversion.tree.top();
      try {
        super.serializeAsField(bean, out, provider);
      } catch (Exception | StackOverflowError | LinkageError | AssertionError failure) {
        conversion.tree.name(getName());
        throw conversion.refusal(frame, getType().getRawClass(), failure);
      }
    }
  }
}
