package dev.aer1.cli.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The environment that {@code aer1} was called with. The launcher's shell drops names such as
 * {@code a.b} and adds its own, so on Linux the launcher passes a copy of the original.
 */
final class CallerEnvironment {
  static final Charset CHARSET = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

  private static final int PARTS = Integer.getInteger("aer1.environment.parts", 0);

  private CallerEnvironment() {}

  /** Undoes the launcher's changes in a copy of the JVM's environment. */
  static void restore(Map<String, String> variables) {
    String locale = System.getProperty("aer1.environment.LC_ALL");
    if (PARTS > 0) {
      Set<String> names = new HashSet<>();
      bytes()
          .forEach(
              (name, value) -> {
                names.add(decode(name));
                // An entry that is left alone keeps its bytes, even those that are not text.
                if (!decode(value).equals(variables.get(decode(name)))) {
                  variables.put(decode(name), decode(value));
                }
              });
      variables.keySet().removeIf(name -> !names.contains(name));
    } else if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
  }

  /** Returns the variables with each byte as one character. Needs Linux. */
  static Map<String, String> bytes() {
    Map<String, String> variables = new LinkedHashMap<>();
    String block = PARTS > 0 ? launchersCopy() : ProcFs.read(ProcFs.SELF, "environ");
    for (String entry : block.split("\0", -1)) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return variables;
  }

  private static String launchersCopy() {
    StringBuilder base64 = new StringBuilder();
    for (int part = 1; part <= PARTS; part++) {
      base64.append(System.getenv("AER1_ENVIRONMENT_" + part));
    }
    return new String(Base64.getDecoder().decode(base64.toString()), ISO_8859_1);
  }

  private static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), CHARSET);
  }
}
