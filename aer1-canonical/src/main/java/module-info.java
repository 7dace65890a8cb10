import org.jspecify.annotations.NullMarked;

/** Strict JSON, RFC 8785, the AER-1 section 7.1 serialization, and digests. */
@NullMarked
@SuppressWarnings(
    "module") // The digit in "aer1" is no version, and our later modules are not built yet.
module dev.aer1.canonical {
  requires transitive dev.aer1.model;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires com.fasterxml.jackson.datatype.jsr310;

  exports dev.aer1.canonical;
  exports dev.aer1.canonical.internal to
      dev.aer1.verify,
      dev.aer1.journal,
      dev.aer1.client;
}
