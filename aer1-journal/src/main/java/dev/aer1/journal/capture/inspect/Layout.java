package dev.aer1.journal.capture.inspect;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a class: its public fields, and the fields behind its public accessors in bean,
 * fluent or record style. Immutable.
 */
final class Layout {
  /** The leading capitals of a getter's name all become small, as they do in Jackson. */
  private static final Pattern GETTER =
      Pattern.compile("(?:get|is)(\\p{Lu}+|\\p{Ll}(?=\\p{Lu}))(.*)");

  private static final Set<String> NO_ACCESSORS = Set.of("getClass", "hashCode", "toString");

  private static final Pattern IGNORING =
      Pattern.compile(".*\\.(JsonIgnore|JsonbTransient)|java\\.beans\\.Transient");

  /** Names that leave it to the class's name to say what the value is. */
  private static final Set<String> VAGUE_NAMES =
      Set.of(
          "value", "raw", "text", "chars", "data", "content", "plain", "plaintext", "code", "key");

  private static final ClassCache<Layout> LAYOUTS = new ClassCache<>(Layout::new);

  private final Class<?> type;
  private final List<Property> properties;
  private final @Nullable Omissions omissions;

  /** For a class that only wraps a text: the field that its {@code toString} returns. */
  private final @Nullable Property text;

  static Layout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  private Layout(Class<?> type) {
    this.type = type;
    List<Field> fields = fieldsOf(type);
    Map<String, Property> found = new TreeMap<>();
    Set<String> omitted = new TreeSet<>();
    Set<Field> seen = new HashSet<>();
    for (Method accessor : accessorsOf(type)) {
      Field field = fieldBehind(accessor, fields);
      boolean isGetter = isGetter(accessor, fields);
      if (isGetter || (field != null && !seen.contains(field))) {
        String name = isGetter ? nameOf(accessor) : sourceName(accessor);
        add(name, field, accessor, found, omitted);
        seen.add(field);
      }
    }
    for (Field field : fields) {
      if (!seen.contains(field)) {
        add(
            field.getName(),
            Modifier.isPublic(field.getModifiers()) ? field : null,
            null,
            found,
            omitted);
      }
    }
    omitted.removeAll(found.keySet());
    properties = found.values().stream().map(it -> judged(it, found.size() == 1)).toList();
    Field printed = printingOf(type).returned();
    boolean isText =
        CharSequence.class.isAssignableFrom(type) || (found.isEmpty() && fields.size() == 1);
    text =
        isText && printed != null && !isExcluded(printed, null) && open(printed)
            ? new Property("", printed, true, null, false, false, type.getSimpleName())
            : null;
    omissions = Omissions.of(type, List.copyOf(omitted));
  }

  @Nullable Object inspect(Object object) throws Throwable {
    if (text != null) {
      return text.read(object);
    } else if (properties.isEmpty() && omissions != null) {
      return Unread.unserializable(type);
    }
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>(properties.size());
    for (Property property : properties) {
      members.add(Members.member(property.name(), property.read(object)));
    }
    return Members.of(members, omissions);
  }

  boolean hasProperties() {
    return !properties.isEmpty();
  }

  List<Property> properties() {
    return properties;
  }

  /** Returns the property for a field that only an annotation exposes. */
  Property propertyOf(Field field) {
    return judged(
        Property.plain(field.getName(), field, open(field), null), fieldsOf(type).size() == 1);
  }

  /** Returns the names of the fields that are not exposed, and of the getters that compute. */
  List<String> omitted() {
    return omissions == null ? List.of() : omissions.names();
  }

  /** Returns a class's own and inherited fields, less those that compilers and enhancers add. */
  static List<Field> fieldsOf(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
        .filter(field -> !field.getName().startsWith("$$"))
        .toList();
  }

  /** Makes a field readable if its module is open to ours, or to Jackson's. */
  static boolean open(Field field) {
    return field.trySetAccessible()
        || (!Ancestry.isJdk(field.getDeclaringClass()) && JacksonBeans.open(field));
  }

  /** Getters come first, since a fluent accessor counts only for a field that has none. */
  private static List<Method> accessorsOf(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getParameterCount() == 0 && method.getReturnType() != void.class)
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        .filter(
            method ->
                !NO_ACCESSORS.contains(method.getName()) && !method.getName().startsWith("$$"))
        .filter(method -> !(method.getName().startsWith("component") && isKotlin(type)))
        .sorted(
            Comparator.comparing((Method method) -> !GETTER.matcher(method.getName()).matches())
                .thenComparing(Method::isBridge)
                .thenComparing(Method::getName))
        .toList();
  }

  private static boolean isKotlin(Class<?> type) {
    return Ancestry.annotations(Stream.of(type)).anyMatch("kotlin.Metadata"::equals);
  }

  /** A record's component is known by its own name, even if that is {@code isActive}. */
  private static boolean isGetter(Method accessor, List<Field> fields) {
    return GETTER.matcher(accessor.getName()).matches()
        && !(accessor.getDeclaringClass().isRecord()
            && fields.stream().anyMatch(field -> field.getName().equals(accessor.getName())));
  }

  /** Kotlin adds {@code $module} to an internal name, and {@code -hash} for a value class. */
  private static String sourceName(Member accessor) {
    return accessor.getName().replaceFirst("(?<=.)[$-].*", "");
  }

  /** Returns the name of the property that a field or a getter stands for. */
  static String nameOf(Member member) {
    Matcher name = GETTER.matcher(sourceName(member));
    return member instanceof Method && name.matches()
        ? name.group(1).toLowerCase(Locale.ROOT) + name.group(2)
        : member.getName();
  }

  /** Returns the field that an accessor only returns, or else the one that it is named for. */
  private static @Nullable Field fieldBehind(Method accessor, List<Field> fields) {
    Field returned = MethodBody.of(accessor).exposed();
    if (returned != null) {
      return returned;
    }
    String name = nameOf(accessor);
    return Stream.concat(
            fields.stream().filter(field -> field.getName().equalsIgnoreCase(sourceName(accessor))),
            fields.stream()
                .filter(
                    field ->
                        bareName(field).equalsIgnoreCase(name)
                            || field.getName().equalsIgnoreCase(name))
                .sorted(Comparator.comparingInt(field -> field.getName().length())))
        .filter(field -> !onlyDescribes(accessor, field))
        .findFirst()
        .orElse(null);
  }

  /**
   * Drops what conventions add, as in {@code _id}, {@code id_}, {@code mId} and Kotlin's delegates.
   */
  private static String bareName(Field field) {
    return field.getName().replaceAll("^(_|m(?=\\p{Lu}))|(_|\\$delegate)$", "");
  }

  /** A flag or a count tells something about a text or an object, and does not expose it. */
  private static boolean onlyDescribes(Method accessor, Field field) {
    return isScalar(accessor.getReturnType())
        && !isScalar(field.getType())
        && !field.getType().getPackageName().equals("java.util.concurrent.atomic")
        && !field.getName().endsWith("$delegate");
  }

  private static boolean isScalar(Class<?> type) {
    return type.isPrimitive() || type == Boolean.class || Number.class.isAssignableFrom(type);
  }

  private void add(
      String name,
      @Nullable Field field,
      @Nullable Method accessor,
      Map<String, Property> found,
      Set<String> omitted) {
    if (field != null && !isExcluded(field, accessor)) {
      boolean isOpen = open(field);
      if (isOpen
          || (accessor != null
              && MethodBody.of(accessor).returned() != null
              && accessor.trySetAccessible())) {
        found.putIfAbsent(name, Property.plain(name, field, isOpen, accessor));
      }
    }
    omitted.add(name);
  }

  private boolean isExcluded(Field field, @Nullable Method accessor) {
    Stream<Method> accessors =
        accessor == null ? Stream.empty() : Ancestry.of(type).declarations(accessor.getName());
    return Modifier.isTransient(field.getModifiers())
        || Ancestry.annotations(
                Stream.<AnnotatedElement>concat(Stream.of(field), accessors)
                    .filter(member -> !isIgnoreTurnedOff(member)))
            .anyMatch(IGNORING.asMatchPredicate());
  }

  private static boolean isIgnoreTurnedOff(AnnotatedElement member) {
    JsonIgnore ignore = member.getAnnotation(JsonIgnore.class);
    return ignore != null && !ignore.value();
  }

  private static MethodBody printingOf(Class<?> type) {
    try {
      return MethodBody.of(type.getMethod("toString"));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("every class has toString", e);
    }
  }

  /** Tells whether a class that holds one value does not show it in its {@code toString}. */
  static boolean masksItself(Class<?> type) {
    MethodBody printing = printingOf(type);
    return printing.masks() || (printing.isConstant() && !Enum.class.isAssignableFrom(type));
  }

  /**
   * Reading a field must not give away what its accessor or {@code toString} takes care to hide.
   */
  private Property judged(Property property, boolean isAlone) {
    MethodBody printing = printingOf(type);
    Field field = property.field();
    Method accessor = property.accessor();
    boolean isText = field.getType() == String.class || field.getType() == char[].class;
    boolean isMasked =
        isAlone
            ? masksItself(type)
            : isText && printing.masks() && !printing.shows(field, accessor);
    if (isText && accessor != null) {
      MethodBody body = MethodBody.of(accessor);
      isMasked |=
          body.masks()
              || (body.isConstant() && !MethodBody.isInlined(field))
              || Stream.of("substring", "replaceAll", "repeat").anyMatch(body::calls);
    }
    String label = isAlone || VAGUE_NAMES.contains(property.name()) ? type.getSimpleName() : null;
    boolean isLazy = accessor != null && MethodBody.of(accessor).fills(field);
    return new Property(
        property.name(), field, property.isOpen(), accessor, isLazy, isMasked, label);
  }
}
