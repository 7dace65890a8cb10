package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.Sha256;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.Signature;
import dev.aer1.verify.tlog.protocol.Proofs;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WitnessTest extends OnAServer {
  private static final String ORIGIN = "aer1/first";

  @Test
  void itCosignsAGrowingLogAndServesTheLatestCheckpoint() {
    Policy policy = Policy.parse(reader.get("/witness/policy").body());
    assertThat(latest().status()).isEqualTo(404);
    assertThat(offer(ACME, ORIGIN, 0, "abc").status()).isEqualTo(200);

    Signature line = Signature.parse(offer(ACME, ORIGIN, 3, "abcde").body().strip());

    Checkpoint cosigned = Checkpoint.sign(ORIGIN, tree("abcde"), ACME.key()).with(List.of(line));
    assertThat(policy.witnessedAt(cosigned)).isPresent();
    assertThat(policy.witnesses().get(0).url()).contains(URI.create(server.baseUrl() + "/witness"));
    assertThat(latest().body()).isEqualTo(cosigned.toString());
  }

  @Test
  void itRefusesAForkARollbackAndBadRequestsAsTheProtocolSays() {
    offer(ACME, ORIGIN, 0, "abc");
    String kept = latest().body();
    Checkpoint small = Checkpoint.sign(ORIGIN, tree("ab"), ACME.key());

    Visitor.Answer stale = offer(ACME, ORIGIN, 0, "ab");
    assertThat(stale.status() + " " + stale.header("Content-Type") + " " + stale.body())
        .isEqualTo("409 text/x.tlog.size 3\n");
    assertThat(offer(ACME, ORIGIN, 3, "abX").status()).isEqualTo(422);
    assertThat(offer(ACME, ORIGIN, 3, "abXd").status()).isEqualTo(422);
    assertThat(offer(RIVAL, ORIGIN, 3, "abcd").status()).isEqualTo(403);
    assertThat(offer(Identity.generate(), "aer1/stranger", 0, "a").status()).isEqualTo(404);
    assertThat(post(reader, "old 3\n\n" + small).status()).isEqualTo(400);
    assertThat(post(reader, "old 3\n\n" + small.toString().replace("\n2\n", "\n3\n")).status())
        .isEqualTo(403);
    assertThat(post(reader, "hello").status()).isEqualTo(400);
    assertThat(post(reader, "x".repeat(70_000)).status()).isEqualTo(413);
    assertThat(latest().body()).isEqualTo(kept);
  }

  @Test
  void aKeyBringsOneOriginAndOnlyTheAdministratorAddsAnother() throws IOException {
    assertThat(offer(ACME, "aer1/only-asked-about", 1, "a").body()).isEqualTo("0\n");
    assertThat(offer(ACME, ORIGIN, 0, "abc").status()).isEqualTo(200);
    tokens.create("aaa-same-key", Trust.of(ACME.key().publicKey()));

    Visitor.Answer second = offer(ACME, "aer1/second", 0, "a");
    assertThat(second.status()).isEqualTo(404);
    assertThat(second.body()).contains("aer1 token witness NAME --origin ORIGIN");
    assertThat(offer(RIVAL, "aer1/rival", 0, "a").status()).isEqualTo(200);

    tokens.witness("acme", "aer1/second");
    tokens.witness("acme", ORIGIN);
    assertThat(offer(ACME, "aer1/second", 0, "a").status()).isEqualTo(200);
    assertThat(offer(ACME, ORIGIN, 0, "a").status()).isEqualTo(409);
  }

  @Test
  void itFollowsTheTokensKeysAndKeepsItsEvidenceWhenTheTokenIsRevoked() throws IOException {
    Identity next = Identity.generate();
    offer(ACME, ORIGIN, 0, "a");
    assertThat(offer(next, ORIGIN, 1, "ab").status()).isEqualTo(403);

    tokens.trust("acme", Trust.of(next.key().publicKey()).revoking(ACME.key().publicKey()));
    assertThat(offer(ACME, ORIGIN, 1, "ab").status()).isEqualTo(403);
    assertThat(offer(next, ORIGIN, 1, "ab").status()).isEqualTo(200);
    assertThat(offer(next, "aer1/second", 0, "a").status()).isEqualTo(404);

    tokens.revoke("acme");
    assertThat(offer(next, ORIGIN, 2, "abc").status()).isEqualTo(403);
    assertThat(Checkpoint.parse(latest().body()).size()).isEqualTo(2);
  }

  @Test
  void ofForksOfferedAtOnceToTwoServersOfAStoreOnlyOneIsCosigned() throws IOException {
    offer(ACME, ORIGIN, 0, "a");
    List<Visitor> doors = List.of(reader, acmeAtAnother(settings -> settings));

    List<CompletableFuture<Integer>> statuses =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> post(doors.get(i % 2), request(ACME, ORIGIN, 1, "a" + i)).status(),
                        task -> new Thread(task).start()))
            .toList();

    assertThat(statuses.stream().map(CompletableFuture::join).toList())
        .containsOnly(200, 409)
        .containsOnlyOnce(200);
  }

  private Visitor.Answer latest() {
    return reader.get("/witness/" + Sha256.hex(ORIGIN.getBytes(UTF_8)) + "/checkpoint");
  }

  private Visitor.Answer offer(Identity signer, String origin, int old, String entries) {
    return post(reader, request(signer, origin, old, entries));
  }

  private static Visitor.Answer post(Visitor visitor, String body) {
    return visitor.send("POST", "/witness/add-checkpoint", body);
  }

  /** Each letter is an entry. */
  private static String request(Identity signer, String origin, int old, String entries) {
    List<Hash> proof =
        Proofs.consistency(
            tree(entries.substring(0, old)), leaves(entries).listIterator(old), entries.length());
    return new WitnessRequest(old, proof, Checkpoint.sign(origin, tree(entries), signer.key()))
        .toString();
  }

  private static Frontier tree(String entries) {
    Frontier tree = new Frontier();
    leaves(entries).forEach(tree::add);
    return tree;
  }

  private static List<Hash> leaves(String entries) {
    return entries.chars().mapToObj(letter -> Hash.leaf(new byte[] {(byte) letter})).toList();
  }
}
