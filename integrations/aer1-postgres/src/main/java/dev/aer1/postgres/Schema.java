package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * The store's tables and their migrations. Every statement names it, whatever the search path.
 * Version n is made by the resource {@code schema-n.sql}, which never changes once it is released.
 */
record Schema(String name) {
  private static final int VERSION = 2;

  /** The key of the advisory lock under which migrations run: "aer1migr" in ASCII. */
  private static final long LOCK = 0x616572316d696772L;

  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]{0,62}");
  private static final String INSUFFICIENT_PRIVILEGE = "42501";

  // What an administrator's migration adds must belong to the tables' owner too.
  private static final String BECOME_OWNER =
      """
      SELECT set_config('role', tableowner, true) FROM pg_tables
      WHERE schemaname = ? AND tablename = 'migration' AND tableowner <> current_user""";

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
    boolean current = version(sql) == VERSION;
    if (current) {
      sql.run("SELECT FROM {}.line LIMIT 0"); // Without this right, the views would look empty.
    }
    return current;
  }

  /**
   * Applies what is missing, in the caller's transaction, after any migration that is under way.
   */
  void migrate(Sql sql, Duration lockTimeout) throws IOException {
    sql.run("SELECT pg_advisory_xact_lock(?)", LOCK);
    sql.run("SET LOCAL lock_timeout = " + lockTimeout.toMillis());
    int found = version(sql);
    try {
      // IF NOT EXISTS would need the right to create schemas even where one was made for the store.
      if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", name) == 0) {
        sql.run("CREATE SCHEMA {}");
      }
      for (int next = found + 1; next <= VERSION; next++) {
        sql.run(BECOME_OWNER, name);
        sql.run(script(next));
        sql.run("INSERT INTO {}.migration (version) VALUES (?)", next);
      }
      if (found == 1) {
        CatalogBuilder.fill(sql);
      }
    } catch (IOException e) {
      if (!Sql.stateOf(e).equals(INSUFFICIENT_PRIVILEGE)) {
        throw e;
      }
      throw new IOException(
          "the schema %s is at version %s, and this role may not migrate it to %s; open the store once as its owner, for example with aer1 list --database URL (%s)"
              .formatted(name, found, VERSION, e.getMessage()),
          e);
    }
  }

  private int version(Sql sql) throws IOException {
    String tables =
        "SELECT count(*) FROM pg_tables WHERE schemaname = ? AND tablename = 'migration'";
    long version =
        sql.number(tables, name) == 0 ? 0 : sql.number("SELECT max(version) FROM {}.migration");
    if (version > VERSION) {
      throw new IOException(
          "the schema %s is at version %s, and this aer1-postgres knows only up to %s; upgrade it"
              .formatted(name, version, VERSION));
    }
    return (int) version;
  }

  private static String script(int version) throws IOException {
    try (InputStream in = Schema.class.getResourceAsStream("schema-" + version + ".sql")) {
      return new String(requireNonNull(in, "the migration is missing").readAllBytes(), UTF_8);
    }
  }
}
