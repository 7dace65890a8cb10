package dev.aer1.postgres;

import dev.aer1.postgres.internal.Tables;
import java.io.IOException;
import java.util.List;

/** The tables as one area sees them. */
record AreaTables(Database database, String area) implements Tables {
  @Override
  public <T> List<T> rows(String text, Row<T> row, Object... values) throws IOException {
    return database.read(sql -> sql.rows(text, row::read, values));
  }
}
