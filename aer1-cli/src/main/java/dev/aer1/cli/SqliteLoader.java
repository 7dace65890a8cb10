package dev.aer1.cli;

import org.sqlite.SQLiteJDBCLoader;

/**
 * Unpacks SQLite's native library while a search's options are parsed, as each takes about as long.
 */
final class SqliteLoader extends Thread {
  private SqliteLoader() {
    super("aer1-sqlite");
    setDaemon(true);
  }

  static void startFor(String[] arguments) {
    for (String argument : arguments) {
      if (argument.startsWith("--database")
          || argument.equals("--follow")
          || argument.equals("--no-index")) {
        return;
      }
    }
    new SqliteLoader().start();
  }

  @Override
  public void run() {
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception | LinkageError ignored) {
      // The search meets the same failure, and does without its index.
    }
  }
}
