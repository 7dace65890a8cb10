import org.jspecify.annotations.NullMarked;

/** The network side of the SDK: the HTTP client, publishing and anchoring. */
@NullMarked
@SuppressWarnings("module") // The digit in "aer1" is no version.
module dev.aer1.client {
  requires transitive dev.aer1.journal;
  requires okhttp3;
  requires org.jsoup;
  requires org.bouncycastle.pkix;
  requires org.slf4j;

  exports dev.aer1.client;
  exports dev.aer1.client.anchor;
  exports dev.aer1.client.witness;
  exports dev.aer1.client.internal to
      dev.aer1.cli;
}
