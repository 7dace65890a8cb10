package dev.aer1.server.write;

import dev.aer1.journal.Anchoring;
import dev.aer1.journal.JournalListener;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.TokenTable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Anchors the jobs that the server signs, in the background, for each token's area. */
public final class LoggedAnchoring {
  private final @Nullable Anchoring anchoring;
  private final Jobs jobs;
  private final ServerIssuer issuer;
  private final Map<String, Anchoring.Running> byOwner = new ConcurrentHashMap<>();

  public LoggedAnchoring(@Nullable Anchoring anchoring, Jobs jobs, ServerIssuer issuer) {
    this.anchoring = anchoring;
    this.jobs = jobs;
    this.issuer = issuer;
  }

  /** Takes up what an earlier server left undone. */
  public void resume(TokenTable tokens) throws IOException {
    if (anchoring != null) {
      tokens.list().forEach(token -> listener(token.name()));
    }
  }

  /** Returns what must hear of the receipts of a token's logged jobs. */
  JournalListener listener(String owner) {
    Anchoring how = anchoring;
    return how == null
        ? new JournalListener() {}
        : byOwner.computeIfAbsent(
            owner, name -> issuer.start(how, jobs.area(name, OwnedJob.Kind.LOGGED)));
  }

  public void close() {
    closeTogether(byOwner.values(), Anchoring.Running::close);
  }

  /** Each may wait out a witness, so they wait together. */
  static <T> void closeTogether(Collection<T> all, Consumer<T> close) {
    List<CompletableFuture<Void>> closing =
        all.stream()
            .map(
                each ->
                    CompletableFuture.runAsync(
                        () -> close.accept(each), task -> new Thread(task).start()))
            .toList();
    closing.forEach(CompletableFuture::join);
  }
}
