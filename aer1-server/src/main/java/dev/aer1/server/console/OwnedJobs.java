package dev.aer1.server.console;

import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.server.Token;
import dev.aer1.server.console.BackgroundAudit.Scope;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.OwnedJob.Kind;
import dev.aer1.server.state.ServerState;
import dev.aer1.verify.Trust;
import dev.aer1.verify.audit.Removal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One token's jobs on a server. It reaches only that token's two areas of the store. */
final class OwnedJobs extends Records {
  private final ServerState state;
  private final String owner;
  private final Trust serverKeys;
  private final String serverUrl;

  OwnedJobs(ServerState state, String owner, Trust serverKeys, String serverUrl) {
    this.state = state;
    this.owner = owner;
    this.serverKeys = serverKeys;
    this.serverUrl = serverUrl;
  }

  @Override
  String name() {
    return owner;
  }

  @Override
  List<Source> sources() throws IOException {
    return List.of(source(Kind.LOGGED), source(Kind.PUBLISHED));
  }

  @Override
  List<Scope> scopes() throws IOException {
    List<Scope> scopes = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      Source source = source(kind);
      List<Removal> proved =
          kind == Kind.PUBLISHED ? state.jobs().removals().ofPublished(owner) : List.of();
      if (!source.store().jobIds().isEmpty()
          || !StoredLedger.list(source.store()).isEmpty()
          || !proved.isEmpty()) {
        Audit audit = source.keys().map(Audit::trusting).orElseGet(Audit::keyless);
        String title = PageText.capitalized(kind.word()) + " jobs";
        scopes.add(new Scope(title, audit, source.store(), proved));
      }
    }
    return scopes;
  }

  @Override
  List<ErasedLines> erasures(Source source, String jobId) throws IOException {
    Optional<OwnedJob> job = state.jobs().find(owner, jobId);
    return job.isEmpty() ? List.of() : state.jobs().removals().of(job.get()).erasures();
  }

  @Override
  List<Model> firstSteps() {
    return List.of(
        step(
            "Publish a job that you signed",
            "Put this token in the variable AER1_TOKEN. The server must know your public key.",
            "aer1 publish --server " + serverUrl + " --job ID"),
        step(
            "Or let an agent report its calls",
            "Give it this MCP server, with the token as a bearer token. It calls journal_log, and the server signs.",
            serverUrl + "/mcp"));
  }

  private Source source(Kind kind) throws IOException {
    Optional<Trust> keys =
        kind == Kind.LOGGED
            ? Optional.of(serverKeys)
            : state.tokens().named(owner).flatMap(Token::keys);
    return source(kind.word(), state.jobs().area(owner, kind), keys);
  }
}
