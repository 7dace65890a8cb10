package dev.aer1.search.index;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.SeriesReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * The jobs that an index may lack.
 *
 * @param series the names of those jobs, by their series
 * @param cursor where to go on once they are in the index
 * @param more whether there may be further ones after that
 */
record Changes(NavigableMap<String, List<String>> series, String cursor, boolean more) {
  private static final int MOST_TOLD = 20_000;

  /** Files that cannot be searched are added to the map. */
  static Changes since(String cursor, Indexes indexes, Index index, Map<String, String> damaged)
      throws IOException {
    JournalStore store = indexes.store();
    if (store instanceof FileStore folder) {
      FolderChanges files = new FolderChanges(folderOf(folder), index, damaged);
      return indexes.isLongLived() ? files.recent(cursor) : files.all(cursor);
    }
    Catalog.Changes told = store.catalog().changes(cursor, MOST_TOLD);
    NavigableMap<String, List<String>> series = SeriesReader.bySeries(told.jobIds());
    for (SeriesRow row : doubtful(index)) {
      for (Bookmark job : row.progress().jobs()) {
        if (row.status() == SeriesRow.FORGOTTEN || job.stamp() == Bookmark.UNSURE) {
          SeriesReader.addTo(series, job.job());
        }
      }
    }
    return new Changes(series, told.cursor(), told.jobIds().size() >= MOST_TOLD / 2);
  }

  /** Returns the series that have a job which is damaged or was not read to its end. */
  static List<SeriesRow> doubtful(Index index) throws IOException {
    return index.series("status >= " + SeriesRow.DOUBTFUL, List.of());
  }

  static Path folderOf(FileStore store) {
    return requireNonNull(store.file("any").getParent());
  }
}
