package dev.aer1.journal.proxy;

import dev.aer1.journal.Withheld;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one argument of a proxied method enters the inputs. Under a name that says nothing, no rule
 * could tell a password from any other text, or a PIN from any other number, so both are withheld
 * there.
 */
public record Argument(String name, boolean isNameless, boolean holdsText) {
  /** What reflection, an IDE or an obfuscator makes up for a name that it lacks. */
  private static final Pattern MADE_UP = Pattern.compile("(arg|param|var|string|[a-z])\\d*");

  public static Argument declaredAs(String name) {
    return new Argument(name, false, false);
  }

  public static Argument foundAs(String name, Parameter parameter) {
    return new Argument(
        name, MADE_UP.matcher(name).matches(), holdsText(parameter.getParameterizedType()));
  }

  public @Nullable Object recorded(@Nullable Object value) {
    boolean isText = holdsText || value instanceof CharSequence || value instanceof char[];
    return isNameless && value != null && (isText || couldBePin(value))
        ? Withheld.of(value)
        : value;
  }

  /** As a number, a PIN of four digits may have lost a leading zero. */
  private static boolean couldBePin(Object value) {
    boolean isWhole = value instanceof Short || value instanceof Integer || value instanceof Long;
    return isWhole ? ((Number) value).longValue() >= 100 : value instanceof BigInteger;
  }

  /**
   * Tells whether a type is text, or a container of text or digits. A map's values have names of
   * their own.
   */
  private static boolean holdsText(Type type) {
    if (type instanceof Class<?> plain) {
      return CharSequence.class.isAssignableFrom(plain)
          || plain == char[].class
          || plain == Object[].class
          || plain == int[].class
          || plain == Integer[].class
          || (plain.isArray() && holdsText(plain.getComponentType()));
    } else if (type instanceof ParameterizedType generic) {
      return !Map.class.isAssignableFrom((Class<?>) generic.getRawType())
          && Stream.of(generic.getActualTypeArguments())
              .anyMatch(item -> item == Object.class || item == Integer.class || holdsText(item));
    } else if (type instanceof WildcardType wildcard) {
      return holdsText(wildcard.getUpperBounds()[0]);
    }
    return type instanceof GenericArrayType array && holdsText(array.getGenericComponentType());
  }
}
