import org.jspecify.annotations.NullMarked;

/** The {@code aer1} command. */
@NullMarked
@SuppressWarnings("module") // The digit in "aer1" is no version.
module dev.aer1.cli {
  requires dev.aer1.journal;
  requires dev.aer1.search;
  requires dev.aer1.client;
  requires dev.aer1.mcp;
  requires dev.aer1.server;
  requires dev.aer1.postgres;
  requires com.sun.jna;
  requires com.zaxxer.hikari;
  requires info.picocli;
  requires jdk.unsupported;
  requires okhttp3;
  requires org.eclipse.jetty.server;
  requires org.xerial.sqlitejdbc;

  exports dev.aer1.cli;

  opens dev.aer1.cli to
      info.picocli;
  opens dev.aer1.cli.admin to
      info.picocli;
  opens dev.aer1.cli.gateway to
      info.picocli;
  opens dev.aer1.cli.hook to
      info.picocli;
  opens dev.aer1.cli.options to
      info.picocli;
  opens dev.aer1.cli.publish to
      info.picocli;
  opens dev.aer1.cli.read to
      info.picocli;
  opens dev.aer1.cli.remove to
      info.picocli;
  opens dev.aer1.cli.write to
      info.picocli;
}
