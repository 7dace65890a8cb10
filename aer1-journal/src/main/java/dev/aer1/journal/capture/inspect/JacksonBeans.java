package dev.aer1.journal.capture.inspect;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.aer1.canonical.internal.Beans;
import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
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
  private static final JacksonBeans SHARED = new JacksonBeans();

  /** A mapper holds on to the classes that it has met, so one that may be unloaded has its own. */
  private static final ClassCache<JacksonBeans> BY_CLASS =
      new ClassCache<>(type -> ClassCache.isLasting(type) ? SHARED : new JacksonBeans());

  private final Map<Class<?>, Omissions> omissions = new ConcurrentHashMap<>();
  private final ObjectMapper mapper =
      Beans.mapper(new OurTypes(), new Properties(omissions))
          .setAnnotationIntrospector(new Annotations())
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);

  private JacksonBeans() {}

  static @Nullable Object inspect(Object bean) throws IOException {
    JacksonBeans beans = BY_CLASS.get(bean.getClass());
    Tokens tokens = new Tokens(beans.mapper, beans.omissions);
    beans.mapper.getSerializerProviderInstance().defaultSerializeValue(bean, tokens);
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

  private static final class Annotations extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    /** For {@code NON_DEFAULT}, Jackson would make an instance and call its getters. */
    @Override
    public boolean hasIgnoreMarker(AnnotatedMember member) {
      return (member instanceof AnnotatedConstructor constructor
              && constructor.getParameterCount() == 0)
          || super.hasIgnoreMarker(member);
    }

    /** Shows Jackson the fields behind fluent accessors, which it does not know. */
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

    private final transient Map<Class<?>, Omissions> omissions;

    Properties(Map<Class<?>, Omissions> omissions) {
      this.omissions = omissions;
    }

    @Override
    public JsonSerializer<?> modifyCollectionSerializer(
        SerializationConfig config,
        CollectionType type,
        BeanDescription bean,
        JsonSerializer<?> own) {
      return new HandBack(own, null);
    }

    @Override
    public JsonSerializer<?> modifyMapSerializer(
        SerializationConfig config, MapType type, BeanDescription bean, JsonSerializer<?> own) {
      return new HandBack(own, null);
    }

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
        omissions.put(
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
        case OBJECT -> isOurs(raw) ? new HandBack() : null;
        case SIMPLE ->
            raw == String.class || Number.class.isAssignableFrom(raw) ? null : new HandBack();
        default -> new HandBack();
      };
    }

    /** Jackson would iterate over, print or call some classes, where it reads others as beans. */
    private static boolean isOurs(Class<?> type) {
      return (Ancestry.isJdk(type) && type != Boolean.class && !type.isPrimitive())
          || NO_BEANS.stream().anyMatch(known -> known.isAssignableFrom(type));
    }
  }
}
