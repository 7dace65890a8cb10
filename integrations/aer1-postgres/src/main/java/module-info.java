import org.jspecify.annotations.NullMarked;

/** Keeps AER-1 journals in PostgreSQL. */
@NullMarked
@SuppressWarnings(
    "module") // The digit in "aer1" is no version, and the command line is built later.
module dev.aer1.postgres {
  requires transitive dev.aer1.journal;
  requires transitive java.sql;

  exports dev.aer1.postgres;
  exports dev.aer1.postgres.internal to
      dev.aer1.cli,
      dev.aer1.search,
      dev.aer1.springai;
}
