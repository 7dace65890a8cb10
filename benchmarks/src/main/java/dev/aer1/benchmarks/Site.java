package dev.aer1.benchmarks;

import dev.aer1.client.Aer1Client;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import java.io.IOException;

/** A journal server on files, in this JVM, with a token that may publish the issuer's jobs. */
record Site(String url, String token, Aer1Client client) {
  static Site start(Bench bench) throws IOException {
    JournalStore store = JournalStore.files(bench.lab.scratch());
    String token = Tokens.in(store).create("bench", Trust.of(bench.issuer.key().publicKey()));
    Tokens.in(store).allowUnpublish("bench", true);
    JournalServer.Builder server =
        JournalServer.builder()
            .store(store)
            .identity(Identity.generate())
            .writesPerMinute(10_000_000);
    String url = bench.closing(server.port(0).start()).baseUrl().toString();
    return new Site(url, token, Aer1Client.builder(url).token(token).build());
  }
}
