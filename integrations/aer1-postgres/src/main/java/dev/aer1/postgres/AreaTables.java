package dev.aer1.postgres;

import dev.aer1.journal.store.JobLines;
import dev.aer1.postgres.internal.Area;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables as one area sees them. */
record AreaTables(Database database, String area) implements Area {
  @Override
  public <T> List<T> rows(String text, Row<T> row, Object... values) throws IOException {
    return database.read(sql -> sql.rows(text, row::read, values));
  }

  @Override
  public Map<String, JobLines> shortJobs(Set<String> names) throws IOException {
    return JobRows.readShort(database, area, names);
  }
}
