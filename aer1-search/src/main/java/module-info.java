import org.jspecify.annotations.NullMarked;

/** Finds calls in a store of AER-1 journals. */
@NullMarked
@SuppressWarnings("module") // The digit in "aer1" is no version.
module dev.aer1.search {
  requires transitive dev.aer1.journal;
  requires dev.aer1.postgres;
  requires org.apache.commons.csv;
  requires org.slf4j;
  requires org.xerial.sqlitejdbc;

  exports dev.aer1.search;
}
