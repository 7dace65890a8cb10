import org.jspecify.annotations.NullMarked;

/** Immutable AER-1 records that check their own syntax. */
@NullMarked
@SuppressWarnings("module") // The digit in "aer1" is no version, and our other modules come later.
module dev.aer1.model {
  requires transitive org.jspecify;

  exports dev.aer1.model;
  exports dev.aer1.model.json;
  exports dev.aer1.model.export to
      dev.aer1.verify;
  exports dev.aer1.model.payload to
      dev.aer1.verify,
      dev.aer1.journal,
      dev.aer1.server,
      dev.aer1.cli;
  exports dev.aer1.model.display to
      dev.aer1.verify,
      dev.aer1.server,
      dev.aer1.cli;
  exports dev.aer1.model.internal to
      dev.aer1.canonical,
      dev.aer1.verify,
      dev.aer1.journal,
      dev.aer1.client,
      dev.aer1.server,
      dev.aer1.cli;
}
