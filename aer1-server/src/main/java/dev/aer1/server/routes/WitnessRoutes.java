package dev.aer1.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.HttpListener;
import dev.aer1.server.http.Router;
import dev.aer1.server.state.TokenTable;
import dev.aer1.server.state.WitnessedLogs;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Signature;
import dev.aer1.verify.tlog.protocol.Proofs;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The server as a witness (c2sp.org/tlog-witness). The protocol has no secrets: a checkpoint's
 * signature tells whose it is.
 *
 * <p>A token brings one origin itself. If it could bring more, whoever has its key could drop a
 * ledger and have a clean one witnessed in its place.
 */
public final class WitnessRoutes {
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final int MAX_REQUEST_BYTES = 64 << 10;

  /** One of the protocol's refusals, whose bodies are text. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String body) {
      super(body, null, false, false);
      this.status = status;
    }
  }

  private final TokenTable tokens;
  private final WitnessedLogs logs;
  private final Signer signer;
  private final NoteKey key;
  private final String policy;

  /** Anyone may ask, so these get only a few of the threads. */
  private final Capacity askers = new Capacity(HttpListener.THREADS / 10, Duration.ZERO);

  public WitnessRoutes(TokenTable tokens, WitnessedLogs logs, Signer signer, Urls urls) {
    this.tokens = tokens;
    this.logs = logs;
    this.signer = signer;
    key = NoteKey.witness("aer1-witness", signer.publicKey());
    policy = "witness server " + key + " " + urls.of(List.of("witness")) + "\nquorum server\n";
  }

  public void addTo(Router router) {
    router.add("GET", "/witness/policy", exchange -> send(exchange, policy));
    router.add("GET", "/witness/{log}/checkpoint", limited(this::latest));
    router.add("POST", "/witness/add-checkpoint", limited(this::add));
  }

  private Router.Action limited(Router.Action action) {
    return exchange -> {
      try {
        askers.using(1, () -> action.answer(exchange));
      } catch (Refusal refusal) {
        String type = refusal.status == 409 ? "text/x.tlog.size" : TEXT;
        exchange.send(refusal.status, type, (refusal.getMessage() + "\n").getBytes(UTF_8));
      }
    };
  }

  private void latest(Exchange exchange) throws IOException {
    Optional<Checkpoint> latest = logs.latest(exchange.parameter("log"));
    send(exchange, latest.orElseThrow(ApiException::notFound).toString());
  }

  private void add(Exchange exchange) throws IOException {
    WitnessRequest request;
    try {
      request = WitnessRequest.parse(new String(exchange.body(MAX_REQUEST_BYTES), UTF_8));
    } catch (FormatException e) {
      throw new Refusal(400, "the request is malformed: " + e.getMessage());
    }
    Checkpoint offered = request.checkpoint();
    Optional<String> known = logs.tokenOf(offered.origin());
    NoteKey log =
        tokens
            .named(known.isPresent() ? known.get() : enrol(request))
            .filter(token -> !token.revoked())
            .flatMap(token -> signerOf(offered, token))
            .map(signed -> NoteKey.log(offered.origin(), signed))
            .orElseThrow(
                () ->
                    new Refusal(
                        403,
                        "the ledger's token is revoked or lacks this key; a new key is added with 'aer1 token trust'"));
    if (request.oldSize() > offered.size()) {
      throw new Refusal(400, "the old size is larger than the checkpoint's");
    }
    // The time is read before the state, so no larger tree had been cosigned by then.
    Signature cosignature = offered.cosign(key.name(), signer, Instant.now());
    logs.advance(
        offered.origin(),
        latest -> {
          requireExtension(latest, request);
          return offered.retaining(line -> line.names(log)).with(List.of(cosignature));
        });
    send(exchange, cosignature + "\n");
  }

  private static void requireExtension(Optional<Checkpoint> latest, WitnessRequest request) {
    long size = latest.map(Checkpoint::size).orElse(0L);
    Hash root = latest.map(Checkpoint::root).orElse(Hash.EMPTY);
    Checkpoint offered = request.checkpoint();
    if (request.oldSize() != size) {
      throw new Refusal(409, Long.toString(size));
    } else if (!Proofs.consistent(size, root, offered.size(), offered.root(), request.proof())) {
      throw new Refusal(422, "the checkpoint does not extend the one of size " + size);
    }
  }

  /** Takes on a new origin, and returns its token's name. */
  private String enrol(WitnessRequest request) throws IOException {
    Checkpoint offered = request.checkpoint();
    List<Token> holders = new ArrayList<>(tokens.list());
    holders.removeIf(token -> signerOf(offered, token).isEmpty());
    Token owner =
        holders.stream()
            .filter(token -> !token.revoked())
            .findFirst()
            .orElseThrow(() -> new Refusal(404, "no token of this server has the ledger's key"));
    if (request.oldSize() != 0) {
      // An auditor asks like this, and must not use up the token's origin.
      throw new Refusal(409, "0");
    }
    // A key that several tokens have still brings only one origin.
    for (Token holder : holders) {
      if (!logs.claim(holder.name(), offered.origin())) {
        throw new Refusal(
            404,
            "this key has had another ledger witnessed; the server's administrator adds one with 'aer1 token witness NAME --origin ORIGIN'");
      }
    }
    logs.assign(owner.name(), offered.origin());
    return owner.name();
  }

  private static Optional<VerifyingKey> signerOf(Checkpoint offered, Token token) {
    try {
      return offered.signer(token.keys().map(Trust::keys).orElse(List.of()));
    } catch (FormatException forged) {
      throw new Refusal(403, "the checkpoint's signature is false");
    }
  }

  private static void send(Exchange exchange, String text) {
    exchange.send(200, TEXT, text.getBytes(UTF_8));
  }
}
