import org.jspecify.annotations.NullMarked;

/** The pages that show a job, and the server that takes and shares jobs. */
@NullMarked
// The digit in "aer1" is no version, and Prometheus's modules have fixed names.
@SuppressWarnings({"module", "requires-automatic"})
module dev.aer1.server {
  requires transitive dev.aer1.journal;
  requires dev.aer1.search;
  requires com.github.benmanes.caffeine;
  requires com.samskivert.jmustache;
  requires io.github.bucket4j.core;
  requires java.xml;
  requires org.eclipse.jetty.server;
  requires org.jsoup;
  requires org.slf4j;
  requires static io.prometheus.metrics.core;
  requires static io.prometheus.metrics.model;
  requires static io.prometheus.writer.text;

  exports dev.aer1.server;
  exports dev.aer1.server.pages;
}
