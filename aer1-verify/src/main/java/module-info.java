import org.jspecify.annotations.NullMarked;

/** Keys, trust and the offline verifier of AER-1 receipts and journals. */
@NullMarked
@SuppressWarnings(
    "module") // The digit in "aer1" is no version, and our later modules are not built yet.
module dev.aer1.verify {
  requires transitive dev.aer1.canonical;
  requires transitive dev.aer1.model;
  requires org.bouncycastle.provider;
  requires static org.bouncycastle.pkix;

  exports dev.aer1.verify;
  exports dev.aer1.verify.audit;
  exports dev.aer1.verify.chain;
  exports dev.aer1.verify.read;
  exports dev.aer1.verify.tlog;
  exports dev.aer1.verify.anchor to
      dev.aer1.client;
  exports dev.aer1.verify.audit.check to
      dev.aer1.journal;
  exports dev.aer1.verify.ledger to
      dev.aer1.journal,
      dev.aer1.client,
      dev.aer1.server;
  exports dev.aer1.verify.tlog.protocol to
      dev.aer1.journal,
      dev.aer1.client,
      dev.aer1.server;
  exports dev.aer1.verify.line to
      dev.aer1.journal,
      dev.aer1.client,
      dev.aer1.server;
  exports dev.aer1.verify.io to
      dev.aer1.journal,
      dev.aer1.search,
      dev.aer1.client,
      dev.aer1.server,
      dev.aer1.cli;
}
