package dev.aer1.server;

import dev.aer1.verify.Trust;
import java.time.Instant;
import java.util.Optional;

/**
 * What a server knows of a token. It never holds the secret itself.
 *
 * @param name what the token's jobs belong to; it shows in the URLs of those that are public
 * @param revoked whether the secret is refused
 * @param hidden whether the token's share links and public jobs answer as if they were unknown
 * @param keys the keys under which its uploads must verify; without any it can only log
 * @param mayUnpublish whether it may delete the jobs that it published
 */
public record Token(
    String name,
    Instant createdAt,
    boolean revoked,
    boolean hidden,
    Optional<Trust> keys,
    boolean mayUnpublish) {}
