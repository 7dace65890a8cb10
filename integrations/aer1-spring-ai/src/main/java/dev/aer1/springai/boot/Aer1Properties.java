package dev.aer1.springai.boot;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The starter's settings. An unknown one stops the application, since a misspelt {@code keep} would
 * store what was meant to stay out. Paths are texts, because Spring would look for a relative
 * {@code Path} on the class path.
 *
 * @param enabled Whether tool calls are recorded.
 * @param dir Folder that holds the jobs. Set this or aer1.postgres.url.
 * @param postgres PostgreSQL database that holds the jobs.
 * @param key Signing key: the path of NAME.key, or its PEM text. Instances that share a store share
 *     it.
 * @param secret The issuer's secret, as 64 hex digits. By default, NAME.secret beside the key file.
 * @param vault Vault whose transit engine signs, in place of aer1.key.
 * @param createKey Whether to make the key if it is missing. Only for a folder that outlives the
 *     application.
 * @param issuer Name in the EXECUTED BY badge.
 * @param trust Files of further public keys whose jobs this instance may extend, such as the key
 *     before a rotation.
 * @param idleTime How long a job may go unused before it is closed.
 * @param anchor Witnesses with whom the digests of jobs are left.
 * @param witnessPolicy File in the tlog-policy format, whose witnesses cosign the ledger. It needs
 *     aer1-client.
 * @param publish Server to which jobs are copied as they grow.
 * @param othersKeep Content that receipts keep of the tools that declare none: all, nothing, or
 *     JSON Pointers.
 * @param tools Declarations of tools, by the name that the model uses.
 */
@ConfigurationProperties(prefix = "aer1", ignoreUnknownFields = false)
public record Aer1Properties(
    @DefaultValue("true") boolean enabled,
    @Nullable String dir,
    @Nullable Postgres postgres,
    @Nullable String key,
    @Nullable String secret,
    @Nullable Vault vault,
    @DefaultValue("false") boolean createKey,
    @DefaultValue("local") String issuer,
    @DefaultValue List<String> trust,
    @DefaultValue("30m") @DurationUnit(ChronoUnit.SECONDS) Duration idleTime,
    @Nullable Witnesses anchor,
    @Nullable String witnessPolicy,
    @Nullable Publishing publish,
    @Nullable List<String> othersKeep,
    @DefaultValue Map<String, Declaration> tools) {

  /** Returns the values that nothing may show. */
  List<String> secrets() {
    return Stream.of(
            key != null && ConfiguredKey.isPem(key) ? key : null,
            secret,
            vault == null ? null : vault.token(),
            postgres == null ? null : postgres.password(),
            publish == null ? null : publish.token())
        .flatMap(Stream::ofNullable)
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .toList();
  }

  @Override
  public String toString() {
    return "Aer1Properties[issuer=" + issuer + "]";
  }

  /**
   * A key in Vault's transit engine. It needs aer1-client, and aer1.secret.
   *
   * @param url URL of Vault.
   * @param key Mount and name of an Ed25519 key, such as transit/receipts.
   * @param token Token that may read the key and sign with it. It is renewed.
   * @param tokenFile File that holds such a token, as Vault Agent writes it.
   * @param namespace Vault namespace.
   * @param caFile PEM file of the authorities that Vault's certificate is checked against.
   * @param version Version of the key to sign with. By default, the newest.
   * @param timeout How long a request may take.
   */
  public record Vault(
      @Nullable String url,
      @Nullable String key,
      @Nullable String token,
      @Nullable String tokenFile,
      @Nullable String namespace,
      @Nullable String caFile,
      @Nullable Integer version,
      @DefaultValue("3s") @DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
    @Override
    public String toString() {
      return "Vault[key=" + key + "]";
    }
  }

  /**
   * Where jobs are published, in the background. It needs aer1-client.
   *
   * @param url URL of the server.
   * @param token Token that may write to it.
   * @param withhold Whether lines are sent without their payloads.
   * @param every How often open jobs that have grown are sent.
   */
  public record Publishing(
      @Nullable String url,
      @Nullable String token,
      @DefaultValue("false") boolean withhold,
      @DefaultValue("1s") @DurationUnit(ChronoUnit.SECONDS) Duration every) {
    @Override
    public String toString() {
      return "Publishing[withhold=" + withhold + "]";
    }
  }

  /**
   * A database, reached through a pool of the starter's own.
   *
   * @param url JDBC URL of the database that holds the jobs. Set this or aer1.dir.
   * @param username Database user.
   * @param password Database user's password.
   * @param schema Schema of the tables, which are made at start-up.
   * @param poolSize Most connections that are open at once.
   */
  public record Postgres(
      @Nullable String url,
      @Nullable String username,
      @Nullable String password,
      @DefaultValue("aer1") String schema,
      @DefaultValue("10") int poolSize) {
    @Override
    public String toString() {
      return "Postgres[schema=" + schema + "]";
    }
  }

  /**
   * With whom jobs are anchored, in the background. It needs aer1-client.
   *
   * @param authorities URLs of RFC 3161 authorities that timestamp each job when it closes.
   * @param relays URLs of Nostr relays on which each job's digest is made public.
   * @param every How often open jobs are anchored too.
   */
  public record Witnesses(
      @DefaultValue List<String> authorities,
      @DefaultValue List<String> relays,
      @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration every) {
    /** A URL may hold a password. */
    @Override
    public String toString() {
      return "Witnesses[every=" + every + "]";
    }
  }

  /**
   * What is known of one tool.
   *
   * @param version Version of the tool.
   * @param scope Where the tool belongs, such as billing.
   * @param readOnly Whether the tool changes nothing.
   * @param sideEffects What the tool changes, such as payment.
   * @param keep Content that receipts keep: all, nothing, or JSON Pointers such as /inputs/order.
   * @param server Remote server that the tool only passes its calls to.
   */
  public record Declaration(
      @DefaultValue("undeclared") String version,
      @DefaultValue("local") String scope,
      @DefaultValue("false") boolean readOnly,
      @DefaultValue List<String> sideEffects,
      @Nullable List<String> keep,
      @Nullable String server) {

    Tool toTool(String name) {
      Tool tool = Tool.of(name, version).scope(scope);
      if (readOnly) {
        tool = tool.readOnly();
      }
      if (!sideEffects.isEmpty()) {
        tool = tool.sideEffects(sideEffects.toArray(String[]::new));
      }
      return keep == null ? tool : tool.keep(keepOf(keep));
    }

    static Keep keepOf(List<String> words) {
      return switch (String.join(",", words).toLowerCase(Locale.ROOT)) {
        case "all" -> Keep.ALL;
        case "nothing", "" -> Keep.NOTHING;
        default -> Keep.fields(words.toArray(String[]::new));
      };
    }
  }
}
