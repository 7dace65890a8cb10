package dev.aer1.postgres;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** The store's tables and their migrations. Every statement names it, whatever the search path. */
record Schema(String name) {
  /** The key of the advisory lock under which migrations run: "aer1migr" in ASCII. */
  static final long LOCK = 0x616572316d696772L;

  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]{0,62}");

  /** Version n is the first n of these. One that has been released is never changed. */
  private static final List<String> MIGRATIONS =
      List.of(
          """
          CREATE TABLE {}.migration (
            version integer PRIMARY KEY,
            applied_at timestamptz NOT NULL DEFAULT now());
          CREATE TABLE {}.job (
            job bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            area text COLLATE "C" NOT NULL,
            id text COLLATE "C" NOT NULL,
            UNIQUE (area, id));
          CREATE TABLE {}.line (
            job bigint NOT NULL REFERENCES {}.job ON DELETE CASCADE,
            seq bigint NOT NULL,
            end_offset bigint NOT NULL,
            bytes bytea NOT NULL,
            PRIMARY KEY (job, seq),
            UNIQUE (job, end_offset))""");

  Schema {
    if (!PLAIN.matcher(name).matches()) {
      throw new IllegalArgumentException("a schema's name must match " + PLAIN);
    }
  }

  String quoted() {
    return '"' + name + '"';
  }

  /** Tells whether there is nothing to migrate. It needs no right but to read. */
  boolean isCurrent(Sql sql) throws IOException {
    return version(sql) == MIGRATIONS.size() && !Guard.isDue(sql);
  }

  /**
   * Applies what is missing, in a transaction that holds {@link #LOCK}, and returns the version.
   */
  int migrate(Sql sql) throws IOException {
    // IF NOT EXISTS would need the right to create schemas even where one was made for the store.
    if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", name) == 0) {
      sql.update("CREATE SCHEMA {}");
    }
    for (int applied = version(sql); applied < MIGRATIONS.size(); applied++) {
      sql.update(MIGRATIONS.get(applied));
      sql.update("INSERT INTO {}.migration (version) VALUES (?)", applied + 1);
    }
    Guard.add(sql);
    return MIGRATIONS.size();
  }

  /** Returns the version of tables that exist, unless it is one that this library does not know. */
  int requireKnown(Sql sql) throws IOException {
    long version = sql.number("SELECT max(version) FROM {}.migration");
    if (version > MIGRATIONS.size()) {
      throw new IOException(
          "the schema "
              + name
              + " is at version "
              + version
              + ", and this aer1-postgres knows only up to "
              + MIGRATIONS.size()
              + "; upgrade it");
    }
    return (int) version;
  }

  private int version(Sql sql) throws IOException {
    String tables =
        "SELECT count(*) FROM pg_tables WHERE schemaname = ? AND tablename = 'migration'";
    return sql.number(tables, name) == 0 ? 0 : requireKnown(sql);
  }
}
