package dev.aer1.canonical.internal;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.databind.EnumNamingStrategy;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Refuses Jackson's modules in versions that do not work together, under which every bean would be
 * recorded as unserializable. Most mixtures do work, so one is tried, not judged by its numbers.
 */
final class JacksonModules {
  private static volatile boolean compatible;

  private JacksonModules() {}

  static void requireCompatible() {
    if (compatible) {
      return;
    }
    String annotations = version(JacksonAnnotation.class);
    String core = version(Version.class);
    String databind = version(EnumNamingStrategy.class);
    if (!databind.equals(annotations) || !databind.equals(core)) {
      try {
        new ObjectMapper().getSerializerProviderInstance().findValueSerializer(Version.class);
      } catch (JsonMappingException | LinkageError e) {
        throw new IllegalStateException(
            "AER-1 needs Jackson in one version, and the application has jackson-databind %s with jackson-core %s and jackson-annotations %s. Import jackson-bom in your build."
                .formatted(databind, core, annotations),
            e);
      }
    }
    compatible = true;
  }

  /** Returns the major and minor version of a class's jar. */
  private static String version(Class<?> type) {
    String version = type.getPackage().getImplementationVersion();
    if (version == null) {
      return "unknown";
    }
    int patch = version.indexOf('.', version.indexOf('.') + 1);
    return patch < 0 ? version : version.substring(0, patch);
  }
}
