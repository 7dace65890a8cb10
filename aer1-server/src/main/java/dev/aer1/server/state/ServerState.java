package dev.aer1.server.state;

import dev.aer1.journal.store.JournalStore;
import java.io.IOException;

/** All that a server keeps in its store. */
public record ServerState(
    TokenTable tokens, Jobs jobs, Seals seals, ShareLinks links, PublicIndex index) {
  /** Opens the state, after it has brought up to date what version 0.1.0 left. */
  public static ServerState open(JournalStore store, long maxJobBytes) throws IOException {
    Jobs jobs = new Jobs(store, maxJobBytes);
    ServerState state =
        new ServerState(
            new TokenTable(store),
            jobs,
            new Seals(store),
            new ShareLinks(store, jobs),
            new PublicIndex(store, jobs));
    new Migration(store, state).run();
    return state;
  }
}
