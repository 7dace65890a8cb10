package dev.aer1.search.index;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the index that suits a store. Thread-safe. */
public final class Indexes {
  /** How far a search relies on an index. */
  public enum Use {
    NEVER,
    /** The store's own. */
    STORED,
    /** The store's own, or one in memory if the store is a folder that cannot be written. */
    LONG_LIVED
  }

  private static final class Cleanup {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private final JournalStore store;
  private final Use use;
  private @Nullable SqliteIndex inMemory;

  public Indexes(JournalStore store, Use use) {
    this.store = requireNonNull(store, "store");
    this.use = use;
  }

  public JournalStore store() {
    return store;
  }

  boolean isLongLived() {
    return use == Use.LONG_LIVED;
  }

  /** Returns null if the store has to be scanned. */
  @Nullable Index open() throws IOException {
    if (use == Use.NEVER) {
      return null;
    } else if (store instanceof FileStore files) {
      Path folder = Changes.folderOf(files);
      SqliteIndex stored = new IndexFolder(folder).open();
      if (use == Use.STORED
          || (stored != null && stored.isWritable())
          || !Files.isDirectory(folder)) {
        return stored;
      }
      release(stored);
      return inMemory();
    }
    return store instanceof PostgresStore database ? PostgresIndex.open(database.tables()) : null;
  }

  /** Takes back what {@link #open} gave. */
  @SuppressWarnings("ReferenceEquality")
  synchronized void release(@Nullable Index index) throws IOException {
    if (index != null && index != inMemory) {
      index.close();
    }
  }

  private synchronized Index inMemory() throws IOException {
    if (inMemory == null) {
      inMemory = SqliteIndex.open(null, true);
      Cleanup.CLEANER.register(this, closing(inMemory));
    }
    return inMemory;
  }

  private static Runnable closing(Index index) {
    return () -> {
      try {
        index.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }
}
