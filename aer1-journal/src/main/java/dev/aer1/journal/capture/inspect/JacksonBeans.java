package dev.aer1.journal.capture.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.aer1.canonical.internal.Beans;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Labelled;
import dev.aer1.journal.capture.inspect.View.Masked;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import dev.aer1.model.json.Json;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Has Jackson describe a class with its annotations, so that they all take effect. It reads fields
 * in the place of getters, and leaves the properties' values to us unless an annotation shapes
 * them.
 */
final class JacksonBeans {
  private static final Map<Class<?>, Omissions> OMISSIONS = new ConcurrentHashMap<>();
  private static final ObjectMapper MAPPER =
      Beans.mapper(new OurTypes(), new Properties())
          .setAnnotationIntrospector(new FluentFields())
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);

  private JacksonBeans() {}

  static @Nullable Object inspect(Object bean) throws IOException {
    Tokens tokens = new Tokens(MAPPER, OMISSIONS);
    MAPPER.getSerializerProviderInstance().defaultSerializeValue(bean, tokens);
    Object view = tokens.view();
    Class<?> type = bean.getClass();
    if (view instanceof Members || bean instanceof Enum) {
      return view;
    }
    return Layout.masksItself(type) ? new Masked(view) : new Labelled(type.getSimpleName(), view);
  }

  /** Makes a field readable if the application has opened its package to Jackson. */
  static boolean open(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (!owner.getModule().isOpen(owner.getPackageName(), ClassUtil.class.getModule())) {
      return false;
    }
    ClassUtil.checkAndFixAccess(field, true);
    return true;
  }

  /** Shows Jackson the fields behind fluent accessors, which it does not know. */
  private static final class FluentFields extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable PropertyName findNameForSerialization(Annotated member) {
      PropertyName name = super.findNameForSerialization(member);
      if (name == null
          && member instanceof AnnotatedField field
          && !field.getDeclaringClass().isRecord()) {
        for (Property property : Layout.of(field.getDeclaringClass()).properties()) {
          Method accessor = property.accessor();
          boolean isFluent = accessor != null && accessor.getName().equals(property.name());
          if (isFluent && property.isOpen() && property.field().equals(field.getAnnotated())) {
            return PropertyName.USE_DEFAULT;
          }
        }
      }
      return name;
    }
  }

  private static final class Properties extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    /** This step comes after Jackson has dropped what is to be ignored. */
    @Override
    public List<BeanPropertyWriter> orderProperties(
        SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> writers) {
      Layout layout = Layout.of(bean.getBeanClass());
      Set<String> omitted = new TreeSet<>(layout.omitted());
      layout.properties().forEach(property -> omitted.add(property.name()));
      List<BeanPropertyWriter> kept = new ArrayList<>();
      for (BeanPropertyWriter writer : writers) {
        BeanPropertyWriter safe = FieldWriter.replacing(writer, layout, omitted);
        if (safe != null) {
          kept.add(safe);
        }
      }
      if (bean.findAnyGetter() != null) {
        omitted.remove(Layout.nameOf(bean.findAnyGetter().getMember()));
      }
      if (!omitted.isEmpty()) {
        OMISSIONS.put(
            bean.getBeanClass(), new Omissions(bean.getBeanClass(), List.copyOf(omitted)));
      }
      return kept;
    }
  }

  /** Keeps from Jackson, even inside a value that it shapes, what it would load or consume. */
  private static final class OurTypes extends Serializers.Base {
    private static final List<Class<?>> NO_BEANS =
        List.of(
            Json.class,
            Wire.class,
            Withheld.class,
            CharSequence.class,
            Date.class,
            Iterable.class,
            Map.Entry.class,
            Number.class);

    @Override
    public @Nullable JsonSerializer<?> findSerializer(
        SerializationConfig config, JavaType type, BeanDescription description) {
      Class<?> raw = type.getRawClass();
      return switch (Kind.of(raw)) {
        case ANNOTATED, ENUM, FORMATTED -> null;
        case OBJECT -> isOurs(raw) ? new HandBack(null) : null;
        case SIMPLE ->
            raw == String.class || Number.class.isAssignableFrom(raw) ? null : new HandBack(null);
        default -> new HandBack(null);
      };
    }

    /** Jackson would iterate over, print or call some classes, where it reads others as beans. */
    private static boolean isOurs(Class<?> type) {
      return (Ancestry.isJdk(type) && type != Boolean.class && !type.isPrimitive())
          || NO_BEANS.stream().anyMatch(known -> known.isAssignableFrom(type));
    }
  }

  /** Passes a value on as it is, to be read like any other. */
  static final class HandBack extends JsonSerializer<Object> implements ContextualSerializer {
    /** The property whose annotations apply to the entity behind a proxy. */
    private final @Nullable BeanProperty shaping;

    HandBack(@Nullable BeanProperty shaping) {
      this.shaping = shaping;
    }

    @Override
    public JsonSerializer<?> createContextual(
        SerializerProvider provider, @Nullable BeanProperty property) {
      return new HandBack(property);
    }

    @Override
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      Object entity =
          shaping != null && Kind.of(value.getClass()) == Kind.HIBERNATE ? peek(value) : null;
      if (entity == null || entity instanceof View) {
        out.writeEmbeddedObject(value);
      } else {
        provider.findValueSerializer(entity.getClass(), shaping).serialize(entity, out, provider);
      }
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator out, SerializerProvider provider, TypeSerializer types)
        throws IOException {
      serialize(value, out, provider); // A class's own type id is added when it is described.
    }

    @Override
    public boolean isEmpty(SerializerProvider provider, @Nullable Object value) {
      Object seen = value == null ? null : peek(value);
      return value == null
          || "".equals(value)
          || Optional.empty().equals(value)
          || (seen instanceof Items items && items.count() == 0)
          || (seen instanceof Members members && members.count() == 0);
    }
  }

  /** Returns the view of a container or of a lazy value, and null for any other. */
  static @Nullable Object peek(Object value) {
    try {
      return switch (Kind.of(value.getClass())) {
        case ARRAY, CONTAINER, HIBERNATE -> Kind.inspect(value, null);
        default -> Hibernate.isUnloaded(value) ? View.Unread.unloaded(value.getClass()) : null;
      };
    } catch (Throwable unreadable) {
      return View.Unread.unserializable(value.getClass());
    }
  }
}
