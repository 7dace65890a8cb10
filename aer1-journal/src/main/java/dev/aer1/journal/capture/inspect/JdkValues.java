package dev.aer1.journal.capture.inspect;

import static dev.aer1.journal.capture.inspect.Ancestry.isJdk;

import dev.aer1.canonical.Canonicalizer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.internal.Numbers;
import dev.aer1.journal.Withheld;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.io.File;
import java.net.HttpCookie;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.Key;
import java.security.PrivateKey;
import java.security.spec.KeySpec;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import javax.crypto.SecretKey;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** The JDK's value types. An application's subclass of one may do anything, so it is none. */
final class JdkValues {
  /** A number with more digits could not be stored, and would take seconds to print. */
  private static final int MOST_DIGITS = 1 << 20;

  private static final List<Class<?>> SIMPLE =
      List.of(
          AtomicBoolean.class,
          AtomicReference.class,
          ByteBuffer.class,
          CharSequence.class,
          Character.class,
          File.class,
          FileTime.class,
          HttpCookie.class,
          Map.Entry.class,
          Number.class,
          Optional.class,
          OptionalDouble.class,
          OptionalInt.class,
          OptionalLong.class,
          UUID.class,
          X500Principal.class);

  /** These count whoever implements them: a file system, or a security provider. */
  private static final List<Class<?>> PROVIDED =
      List.of(Path.class, PrivateKey.class, SecretKey.class, KeySpec.class);

  private static final List<Class<?>> FORMATTED =
      List.of(
          Calendar.class,
          Charset.class,
          Class.class,
          Currency.class,
          Date.class,
          InetAddress.class,
          InetSocketAddress.class,
          Locale.class,
          Pattern.class,
          TemporalAccessor.class,
          TemporalAmount.class,
          TimeZone.class,
          URI.class,
          URL.class,
          ZoneId.class);

  /** These go by name, as their module may be absent. */
  private static final Pattern XML = Pattern.compile("\\.datatype\\.|\\.QName$");

  private JdkValues() {}

  static boolean isSimple(Class<?> type) {
    return isOneOf(PROVIDED, type) || (isJdk(type) && isOneOf(SIMPLE, type));
  }

  static boolean isFormatted(Class<?> type) {
    return isJdk(type) && (isOneOf(FORMATTED, type) || XML.matcher(type.getName()).find());
  }

  private static boolean isOneOf(List<Class<?>> types, Class<?> type) {
    return types.stream().anyMatch(known -> known.isAssignableFrom(type));
  }

  static @Nullable Object simple(Object value) {
    if (value instanceof Number number) {
      return Numbers.digitsAtLeast(number) > MOST_DIGITS
          ? Unread.oversize(number.getClass())
          : Numbers.of(number);
    } else if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    } else if (value instanceof AtomicReference<?> reference) {
      return reference.get();
    } else if (value instanceof AtomicBoolean flag) {
      return flag.get();
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Members.of(List.of(entry), null);
    } else if (value instanceof ByteBuffer buffer) {
      return new View.Binary(buffer);
    } else if (value instanceof Key key && isKnownProvider(key.getClass())) {
      return Withheld.of(key.getEncoded());
    } else if (value instanceof Key || value instanceof KeySpec) {
      return new Unread("withheld", value.getClass());
    }
    return value instanceof HttpCookie ? Withheld.of(value.toString()) : value.toString();
  }

  /** Another provider's key may ask a hardware module or a service for its bytes. */
  private static boolean isKnownProvider(Class<?> key) {
    return isJdk(key)
        || key.getName().startsWith("org.bouncycastle.")
        || key.getName().startsWith("com.amazon.corretto.");
  }

  /** Takes the canonicalizer's text, so that it can open a commitment to the value. */
  static Object formatted(Object value) {
    return value instanceof Instant || value instanceof LocalDate || value instanceof URI
        ? value.toString()
        : JsonReader.read(Canonicalizer.ofValue(value));
  }
}
