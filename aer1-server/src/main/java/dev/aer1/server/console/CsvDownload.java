package dev.aer1.server.console;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.search.CallCsv;
import dev.aer1.search.CallQuery;
import dev.aer1.server.http.Exchange;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;

/** Sends calls as a table for a spreadsheet. */
final class CsvDownload {
  private CsvDownload() {}

  /**
   * Goes through an owner-only file that lasts as long as the answer. So memory is bounded, a slow
   * reader holds no search, and a table that breaks off cannot pass for a shorter one. Its name
   * says if a damaged job may have left calls out.
   */
  static void send(Exchange exchange, String name, List<Source> sources, CallQuery query)
      throws IOException {
    FileChannel file =
        FileChannel.open(Files.createTempFile("aer1-", ".csv"), READ, WRITE, DELETE_ON_CLOSE);
    try {
      CallCsv csv =
          new CallCsv(new BufferedOutputStream(Channels.newOutputStream(file)), List.of());
      boolean whole = true;
      for (Source source : sources) {
        whole &= source.search().forEach(query, csv::write).damaged().isEmpty();
      }
      csv.flush();
      exchange.download(
          name + (whole ? "" : "-incomplete") + ".csv",
          "text/csv; charset=utf-8",
          Channels.newInputStream(file.position(0)),
          file.size());
    } catch (IOException | RuntimeException | Error e) {
      file.close();
      throw e;
    }
  }
}
