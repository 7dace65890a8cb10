package dev.aer1.postgres.internal;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Lets {@code aer1-search} keep its index among a store's tables. */
public interface Tables {
  /** Reads one row. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Returns the store's value of the column {@code area}. */
  String area();

  /**
   * Runs statements in one transaction, and returns the last query's rows. In their text, {@code
   * {}} stands for the store's schema.
   */
  <T> List<T> rows(String text, Row<T> row, Object... values) throws IOException;
}
