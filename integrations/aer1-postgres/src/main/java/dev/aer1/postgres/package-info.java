/**
 * A journal store in PostgreSQL: see {@link dev.aer1.postgres.PostgresStore}.
 *
 * <h2>Connections</h2>
 *
 * <p>Writes run in {@code READ COMMITTED, READ WRITE}, with the store's own time-outs and with
 * {@code synchronous_commit} on; {@code remote_apply} is kept. Every statement names its schema.
 * These settings last for one transaction. A connection that comes with uncommitted changes is
 * refused, and is neither committed nor rolled back. Behind a pooler no statement is prepared by
 * name; the tests use PgBouncer 1.18.
 *
 * <p>The store's 16 threads end after 10 idle seconds, and when a journal closes. A reader fetches
 * about 1 MiB at a time, and holds no connection in between. A migration waits up to the lock
 * time-out for other transactions on the tables, and up to an hour for another instance's
 * migration.
 *
 * <p>The command line and the Spring starter treat libpq's settings as follows:
 *
 * <ul>
 *   <li>{@code sslmode}, {@code sslcert}, {@code sslkey}, {@code sslpassword}, {@code
 *       sslnegotiation}, {@code channel_binding}, {@code require_auth}, {@code gssencmode}, {@code
 *       gsslib}, {@code krbsrvname}, {@code user}, {@code password}, {@code options}, {@code
 *       load_balance_hosts}, {@code connect_timeout}, {@code application_name}, {@code PGPORT},
 *       {@code PGPASSFILE}: honoured, or refused if your JDBC driver is too old for it.
 *   <li>{@code sslrootcert}: honoured, also under {@code sslmode=require}. {@code system} means
 *       Java's trust store, with {@code verify-full}.
 *   <li>{@code target_session_attrs}: honoured, but for {@code standby}, which is refused: use
 *       {@code read-only}.
 *   <li>{@code PGHOST}, {@code PGDATABASE}: the URL's host and database outrank them.
 *   <li>{@code hostaddr}, {@code service}, {@code passfile}, {@code sslcrl}, {@code sslcrldir},
 *       {@code requirepeer}, {@code oauth_*}, {@code scram_*_key}, and {@code host}, {@code port}
 *       or {@code dbname} as a parameter: refused.
 *   <li>{@code ssl_min_protocol_version}, {@code sslcertmode}, {@code sslsni}, {@code requiressl},
 *       {@code gssdelegation} and the like: refused, unless the value is libpq's default.
 * </ul>
 *
 * <h2>Tables</h2>
 *
 * <ul>
 *   <li>{@code job}: one row for each job, with what listing needs: its start, its labels' hashes,
 *       and a summary of its first and closing lines. {@code id} is encoded like a file name.
 *       {@code area} is empty for your journals, and {@code /anchors} for their anchors.
 *   <li>{@code line}: one row for each signed line: {@code bytes} is the line with its LF, and
 *       {@code (job, seq)} is the primary key, which refuses a fork.
 *   <li>{@code closed}: the id and last hashes of each closed job. They stay when the job is
 *       deleted, so a conversation never returns to that id.
 *   <li>{@code state}: leases, the places of followers, and the server's tokens and links.
 *   <li>{@code feed}: one row for each commit, with the jobs that it changed. Publishing and
 *       anchoring follow it.
 *   <li>{@code abandoned}: the commits whose answers were lost.
 *   <li>{@code migration}: the migrations that have run.
 * </ul>
 */
@NullMarked
package dev.aer1.postgres;

import org.jspecify.annotations.NullMarked;
