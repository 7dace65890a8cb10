package dev.aer1.journal.store.format;

import dev.aer1.journal.store.JournalStore;

/** The names of the areas within a store. */
public final class AreaNames {
  /** Begins the name of each area and table that a server keeps. */
  public static final String OF_SERVER = "server-";

  /** Before a token's name: the jobs that a server signed for it. */
  public static final String LOGGED = OF_SERVER + "logged-";

  /** Before a token's name: the jobs that it signed itself, and sent to a server. */
  public static final String PUBLISHED = OF_SERVER + "published-";

  private AreaNames() {}

  /** Tells whether an area has jobs, and not ledgers or a server's lists. */
  public static boolean holdsJobs(String area) {
    return area.startsWith(OF_SERVER)
        ? area.startsWith(LOGGED) || area.startsWith(PUBLISHED)
        : !area.equals(JournalStore.LEDGER_AREA);
  }
}
