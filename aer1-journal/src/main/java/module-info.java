import org.jspecify.annotations.NullMarked;

/** Records tool calls as signed, hash-chained AER-1 receipts. */
@NullMarked
@SuppressWarnings("module") // The digit in "aer1" is no version, and the MCP module is built later.
module dev.aer1.journal {
  requires transitive dev.aer1.verify;
  requires com.fasterxml.jackson.databind;
  requires org.objectweb.asm;
  requires org.slf4j;
  requires static io.opentelemetry.api;
  requires static io.opentelemetry.context;

  exports dev.aer1.journal;
  exports dev.aer1.journal.audit;
  exports dev.aer1.journal.events;
  exports dev.aer1.journal.ledger;
  exports dev.aer1.journal.store;
  exports dev.aer1.journal.removal to
      dev.aer1.cli,
      dev.aer1.client,
      dev.aer1.server;
  exports dev.aer1.journal.ledger.log to
      dev.aer1.client,
      dev.aer1.server;
  exports dev.aer1.journal.store.format to
      dev.aer1.postgres,
      dev.aer1.search,
      dev.aer1.server,
      dev.aer1.cli;
  exports dev.aer1.journal.threads to
      dev.aer1.mcp,
      dev.aer1.postgres,
      dev.aer1.server,
      dev.aer1.cli;
  exports dev.aer1.journal.trace to
      dev.aer1.mcp;
}
