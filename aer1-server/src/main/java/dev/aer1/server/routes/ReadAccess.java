package dev.aer1.server.routes;

import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.PublicIndex;
import dev.aer1.server.state.ServerState;
import dev.aer1.server.state.ShareLinks;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a reader without a token may see. All that is unknown, private, revoked or hidden
 * gets the same refusal.
 */
final class ReadAccess {
  /**
   * A job, or with a line only that one receipt of it.
   *
   * @param keys those under which its lines were accepted
   */
  record Visible(OwnedJob job, StoredJob.@Nullable Line line, Trust keys, boolean isPublic) {}

  /** Finds what a request's path names. */
  interface Finder {
    Visible find(Exchange exchange) throws IOException;
  }

  private final ServerState state;
  private final Trust serverKeys;

  ReadAccess(ServerState state, Trust serverKeys) {
    this.state = state;
    this.serverKeys = serverKeys;
  }

  Visible shared(Exchange exchange) throws IOException {
    ShareLinks.ShareLink link =
        state.links().resolve(exchange.parameter("link")).orElseThrow(ApiException::notFound);
    StoredJob.Line line = null;
    if (link.receiptId() != null) {
      try (StoredJob stored = state.jobs().open(link.job())) {
        line = stored.at(link.seq(), link.receiptId()).orElseThrow(ApiException::notFound);
      }
    }
    return unlessHidden(link.job(), line, false).orElseThrow(ApiException::notFound);
  }

  Visible publicJob(Exchange exchange) throws IOException {
    OwnedJob job =
        state
            .index()
            .job(owner(exchange), exchange.parameter("job"))
            .orElseThrow(ApiException::notFound);
    return unlessHidden(job, null, true).orElseThrow(ApiException::notFound);
  }

  Visible publicReceipt(Exchange exchange) throws IOException {
    PublicIndex.Found found =
        state
            .index()
            .receipt(owner(exchange), exchange.parameter("id"))
            .orElseThrow(ApiException::receiptNotFound);
    return unlessHidden(found.job(), found.line(), true).orElseThrow(ApiException::receiptNotFound);
  }

  /** Narrows a whole job to one entry. A link to one receipt leads to no other. */
  Finder entryOf(Finder wholeJob) {
    return exchange -> {
      Visible visible = wholeJob.find(exchange);
      String seq = exchange.parameter("seq");
      if (visible.line != null || !seq.matches("[1-9][0-9]{0,17}")) {
        throw ApiException.notFound();
      }
      try (StoredJob stored = state.jobs().open(visible.job)) {
        StoredJob.Line line = stored.at(Long.parseLong(seq)).orElseThrow(ApiException::notFound);
        return new Visible(visible.job, line, visible.keys, visible.isPublic);
      }
    };
  }

  List<OwnedJob> publicJobs(int most) throws IOException {
    Set<String> hidden =
        state.tokens().list().stream()
            .filter(Token::hidden)
            .map(Token::name)
            .collect(Collectors.toSet());
    List<OwnedJob> listed = new ArrayList<>();
    for (OwnedJob job : state.index().publicJobs(most)) {
      if (!hidden.contains(job.owner()) && !isRetired(job)) {
        listed.add(job);
      }
    }
    return listed;
  }

  /** The operator retires a logged job in the store, which leaves its links and its public mark. */
  private boolean isRetired(OwnedJob job) throws IOException {
    if (job.kind() != OwnedJob.Kind.LOGGED) {
      return false;
    }
    try (StoredJob stored = state.jobs().open(job)) {
      return stored.lines().isEmpty();
    }
  }

  private Optional<Visible> unlessHidden(
      OwnedJob job, StoredJob.@Nullable Line line, boolean isPublic) throws IOException {
    if (line == null && isRetired(job)) {
      return Optional.empty();
    }
    return state
        .tokens()
        .named(job.owner())
        .filter(token -> !token.hidden())
        .flatMap(
            token -> job.kind() == OwnedJob.Kind.LOGGED ? Optional.of(serverKeys) : token.keys())
        .map(keys -> new Visible(job, line, keys, isPublic));
  }

  private static @Nullable String owner(Exchange exchange) {
    return exchange.optionalParameter("owner").orElse(null);
  }
}
