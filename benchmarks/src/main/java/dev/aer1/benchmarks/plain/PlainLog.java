package dev.aer1.benchmarks.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** The unsigned audit trail that a user has without this library. Thread-safe. */
@FunctionalInterface
public interface PlainLog {
  /** Returns once a record is durable. */
  void add(String conversation, String record) throws IOException, SQLException;

  /** Appends to one file, with an fsync for each record. Concurrent fsyncs overlap. */
  static PlainLog inFile(FileChannel file) {
    return (conversation, record) -> {
      ByteBuffer bytes = ByteBuffer.wrap((conversation + " " + record + "\n").getBytes(UTF_8));
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
      file.force(false);
    };
  }

  /** Returns this log under a lock, as a logging framework's file appender has. */
  default PlainLog oneAtATime() {
    return (conversation, record) -> {
      synchronized (this) {
        add(conversation, record);
      }
    };
  }

  /** Makes an indexed table, and inserts each record in a transaction of its own. */
  static PlainLog inTable(DataSource pool) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE audit (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            conversation text NOT NULL,
            at timestamptz NOT NULL DEFAULT now(),
            record text NOT NULL);
          CREATE INDEX ON audit (conversation, at)""");
    }
    return (conversation, record) -> {
      try (Connection connection = pool.getConnection();
          PreparedStatement insert =
              connection.prepareStatement(
                  "INSERT INTO audit (conversation, record) VALUES (?, ?)")) {
        insert.setString(1, conversation);
        insert.setString(2, record);
        insert.executeUpdate();
      }
    };
  }
}
