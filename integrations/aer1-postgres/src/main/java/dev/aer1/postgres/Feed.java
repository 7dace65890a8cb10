package dev.aer1.postgres;

import static java.util.stream.Collectors.joining;

import dev.aer1.journal.store.Catalog.Changes;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads an area's changes from the table {@code feed}, which has a numbered row for each commit.
 *
 * <p>Commits do not wait for each other, so a number may appear after a higher one, or never. A
 * cursor therefore lists the numbers that it has passed and not seen. Before a writer draws its
 * number, it takes a shared advisory lock that names a lower one. So a missing number is given up
 * only when no such lock lies below it. No transaction id is involved, so neither the application's
 * transactions nor a restore from a dump matter.
 *
 * <p>A new reader notes its place in the feed, and is first told all jobs from their own table.
 */
record Feed(Database database, String area) {
  private static final int MOST_ROWS = 500;
  private static final int MOST_MISSING = 10_000;

  /** No number up to this one is in a transaction that is still running. */
  private static final String SETTLED =
      """
      SELECT coalesce(min((classid::bigint & 65535) << 32 | objid::bigint), 9223372036854775807)
      FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock' AND objsubid = 1
        AND classid::bigint >> 16 = x'6165'::bigint
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""";

  private static final String START =
      "SELECT number, stamp FROM {}.readable_feed WHERE number <= (%s) ORDER BY number DESC LIMIT 1"
          .formatted(SETTLED);

  private static final String ROWS =
      """
      SELECT number, stamp, ARRAY(SELECT id FROM unnest(jobs) changed,
        LATERAL (SELECT area, id FROM {}.job WHERE job = changed LIMIT 1) known WHERE area IN (?, ?))
      FROM (SELECT * FROM {}.readable_feed WHERE number = ANY (?)
        UNION ALL (SELECT * FROM {}.readable_feed WHERE number > ? ORDER BY number LIMIT %s)) page
      ORDER BY number""";

  private record Commit(long number, long stamp, List<String> ids) {}

  /**
   * A reader's place.
   *
   * @param stamp that of the row with the number, which a feed that was rolled back does not have
   * @param listed while all jobs are being told, the last of them so far, and then {@link #ALL}
   */
  private record Cursor(long number, long stamp, Set<Long> missing, String listed) {
    static final String ALL = "*";
    private static final Pattern FORM =
        Pattern.compile("(\\d{1,18}):(-?\\d{1,19}):((?:\\d{1,18},)*+):(\\S*)");

    static Optional<Cursor> parse(String text, String area) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        return Optional.empty();
      }
      Set<Long> missing = new TreeSet<>();
      Arrays.stream(parts.group(3).split(","))
          .filter(number -> !number.isEmpty())
          .forEach(number -> missing.add(Long.valueOf(number)));
      try {
        long stamp = Long.parseLong(parts.group(2)) ^ area.hashCode();
        return Optional.of(
            new Cursor(Long.parseLong(parts.group(1)), stamp, missing, parts.group(4)));
      } catch (NumberFormatException notOurs) {
        return Optional.empty();
      }
    }

    String text(String area) {
      String numbers = missing.stream().map(each -> each + ",").collect(joining());
      return number + ":" + (stamp ^ area.hashCode()) + ":" + numbers + ":" + listed;
    }
  }

  /** What one query found. */
  private record Step(List<String> ids, Cursor cursor, boolean caughtUp) {
    Step orCaughtUp() {
      return new Step(ids, cursor, true);
    }
  }

  Changes changes(String text, int most) throws IOException {
    Optional<Cursor> given = Cursor.parse(text, area);
    int wanted = Math.max(1, most);
    Step step = database.read(sql -> next(known(given, sql), wanted, sql));
    Set<String> ids = new LinkedHashSet<>(PostgresLines.decoded(step.ids()));
    // Many commits may name the same few jobs, and a follower takes a short answer for the end.
    while (ids.size() < wanted && !step.caughtUp()) {
      Cursor cursor = step.cursor();
      step = database.read(sql -> next(cursor, wanted, sql));
      ids.addAll(PostgresLines.decoded(step.ids()));
    }
    return new Changes(List.copyOf(ids), step.cursor().text(area));
  }

  private static Cursor known(Optional<Cursor> given, Sql sql) throws IOException {
    String query = "SELECT count(*) FROM {}.readable_feed WHERE number = ? AND stamp = ?";
    return given.isPresent() && sql.number(query, given.get().number(), given.get().stamp()) > 0
        ? given.get()
        : start(sql);
  }

  private static Cursor start(Sql sql) throws IOException {
    return sql.rows(START, row -> new Cursor(row.getLong(1), row.getLong(2), Set.of(), "")).stream()
        .findAny()
        .orElseThrow(() -> new IOException("the first row of the table feed was deleted"));
  }

  private Step next(Cursor from, int most, Sql sql) throws IOException {
    if (from.listed().equals(Cursor.ALL)) {
      return nextCommits(from, most, sql);
    }
    String query = "SELECT id FROM {}.job WHERE area = ? AND id > ? ORDER BY id LIMIT ?";
    List<String> ids = sql.texts(query, area, from.listed(), most);
    String listed = ids.size() < most ? Cursor.ALL : ids.get(most - 1);
    return new Step(ids, new Cursor(from.number(), from.stamp(), from.missing(), listed), false);
  }

  private Step nextCommits(Cursor from, int most, Sql sql) throws IOException {
    // Asked first, so that the rows show all that had settled by then.
    long settled = from.missing().isEmpty() ? 0 : sql.number(SETTLED);
    int limit = Math.min(Math.max(most, 50), MOST_ROWS);
    List<Commit> commits =
        sql.rows(
            ROWS.formatted(limit),
            row ->
                new Commit(
                    row.getLong(1), row.getLong(2), List.of((String[]) row.getArray(3).getArray())),
            area,
            area + PostgresStore.ANCHORS,
            from.missing().stream().mapToLong(Long::longValue).toArray(),
            from.number());
    Set<String> ids = new LinkedHashSet<>();
    Set<Long> missing = new TreeSet<>(from.missing());
    missing.removeIf(number -> number <= settled);
    Commit last = new Commit(from.number(), from.stamp(), List.of());
    for (Commit commit : commits) {
      if (commit.number() - last.number() + missing.size() > MOST_MISSING) {
        return next(start(sql), most, sql).orCaughtUp();
      } else if (commit.number() < last.number()) {
        missing.remove(commit.number());
      } else if (ids.size() >= most) {
        break;
      } else {
        LongStream.range(last.number() + 1, commit.number()).forEach(missing::add);
        last = commit;
      }
      ids.addAll(commit.ids());
    }
    Cursor cursor = new Cursor(last.number(), last.stamp(), missing, Cursor.ALL);
    return new Step(List.copyOf(ids), cursor, commits.size() < limit && ids.size() < most);
  }
}
