package dev.aer1.server;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.state.TokenTable;
import dev.aer1.server.state.WitnessedLogs;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.util.List;

/**
 * The tokens of the servers that share a store. A change holds for every running server from its
 * next request on. Only a hash of each secret is stored. Thread-safe.
 *
 * <p>Each method throws {@link IllegalArgumentException} if no token has the name that it is given.
 */
public final class Tokens {
  private final TokenTable table;
  private final WitnessedLogs witnessed;

  private Tokens(JournalStore store) {
    table = new TokenTable(store);
    witnessed = new WitnessedLogs(store);
  }

  /** Returns the tokens that a store keeps. */
  public static Tokens in(JournalStore store) {
    return new Tokens(store);
  }

  /**
   * Makes a token that can log, and returns its secret, which cannot be read again.
   *
   * @param name at most 32 lower-case letters, digits and hyphens, and not in use
   */
  public String create(String name) throws IOException {
    return table.create(name);
  }

  /** Makes a token that can also publish what these keys signed. */
  public String create(String name, Trust keys) throws IOException {
    String secret = create(name);
    trust(name, keys);
    return secret;
  }

  /** Adds to a token's keys, as {@link Trust#plus} does: a revoked key stays revoked. */
  public void trust(String name, Trust keys) throws IOException {
    table.trust(name, keys);
  }

  /**
   * Lets a token's keys have one more ledger witnessed. A token brings its first ledger itself. A
   * second is needed for another store or issuer, and after a backup was restored; it is also what
   * someone would ask for who has dropped the first.
   *
   * @param origin the first line of the ledger's checkpoint
   */
  public void witness(String name, String origin) throws IOException {
    Token token =
        table
            .named(name)
            .orElseThrow(() -> new IllegalArgumentException("there is no token of that name"));
    if (token.keys().isEmpty()) {
      throw new IllegalArgumentException("the token has no keys; trust the ledger's key first");
    } else if (!origin.matches("[!-*,-~]{1,255}")) {
      throw new IllegalArgumentException(
          "an origin is the first line of a checkpoint, such as aer1/ and 32 hex digits");
    }
    witnessed.assign(name, origin);
  }

  /**
   * Gives or takes away the right to delete published jobs. A token lacks it at first, so that an
   * agent cannot destroy the evidence of what it did.
   */
  public void allowUnpublish(String name, boolean allowed) throws IOException {
    table.allowUnpublish(name, allowed);
  }

  /**
   * Replaces a token's secret, and returns the new one. The token keeps its jobs, keys and rights,
   * and is no longer revoked or hidden.
   */
  public String rotate(String name) throws IOException {
    return table.rotate(name);
  }

  /** Refuses a token's secret from now on. What it has shared stays readable. */
  public void revoke(String name) throws IOException {
    table.revoke(name, /* hide= */ false);
  }

  /** Revokes a token, and takes down its share links and public jobs. Nothing is deleted. */
  public void revokeAndHide(String name) throws IOException {
    table.revoke(name, /* hide= */ true);
  }

  /** Returns the tokens by name, the revoked ones too. */
  public List<Token> list() throws IOException {
    return table.list();
  }
}
