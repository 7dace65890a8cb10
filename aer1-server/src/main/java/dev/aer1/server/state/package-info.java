/**
 * What the server keeps in the store. All of it changes by compare-and-set.
 *
 * <p>Jobs lie in the areas {@code server-logged-NAME} and {@code server-published-NAME} of each
 * token, which job listings do not show. Everything else is in these tables of keyed state:
 *
 * <ul>
 *   <li>{@code server-tokens}, by token name: {@code sha256} of the token, {@code created_at},
 *       {@code revoked}, {@code hidden}, {@code may_unpublish}, and {@code keys}, a JWK Set.
 *   <li>{@code server-jobs-NAME}, by job id: {@code kind}, {@code public}, {@code epoch} (links of
 *       other epochs are revoked), {@code links} (made in this epoch), {@code indexed_lines}.
 *   <li>{@code server-seals-NAME}, by SHA-256 of the job id, and a page: the seals of up to 128
 *       published lines, by position.
 *   <li>{@code server-removals-NAME}, by job id: the {@code proofs} of its erasures and its
 *       retirement.
 *   <li>{@code server-links}, by SHA-256 of the link's last segment: {@code owner}, {@code job_id},
 *       {@code epoch}, {@code created_at}, {@code revoked}; for one receipt, {@code receipt_id} and
 *       its position {@code seq}.
 *   <li>{@code server-job-links}, by SHA-256 of {@code NAME/epoch/job id}, and a number: a link's
 *       {@code id}.
 *   <li>{@code server-public-ids}, by job id: the {@code owners} that have made such a job public,
 *       in order.
 *   <li>{@code server-receipt-index}, by the first bits of the SHA-256 of a receipt's id: up to 128
 *       public receipts, each with its owner, job and position, and a hash of its {@code
 *       metadata_hash}.
 *   <li>{@code server-witnessed}, by SHA-256 of a ledger's origin: its {@code token}, and the
 *       latest cosigned {@code checkpoint}.
 *   <li>{@code server-first-origins}, by token name: the {@code origin} that it brought itself.
 *   <li>{@code server-settings}, by {@code issuer}, {@code migrated}: a pseudonym by which servers
 *       compare secrets; whether 0.1.0's state has been migrated.
 * </ul>
 *
 * <p>Each value is a JSON object with {@code "v": 1}. A server that meets another version refuses
 * the request, since to guess could miss a revocation.
 */
@NullMarked
package dev.aer1.server.state;

import org.jspecify.annotations.NullMarked;
