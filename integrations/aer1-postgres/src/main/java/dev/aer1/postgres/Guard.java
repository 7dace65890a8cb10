package dev.aer1.postgres;

import java.io.IOException;
import org.slf4j.LoggerFactory;

/**
 * Triggers that keep every role but the tables' owner from destroying evidence. Grants alone
 * cannot: leases share their table with journals, and a row that is inserted out of place makes a
 * job unreadable.
 *
 * <p>They change no table, so they do not raise the schema's version, and instances that do not
 * know of them keep running.
 */
final class Guard {
  private static final String IS_MISSING =
      """
      SELECT count(*) FROM pg_class WHERE oid = '{}.line'::regclass
        AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'guard')""";

  private static final String CAN_BE_ADDED =
      IS_MISSING + " AND pg_has_role(relowner, 'USAGE') AND NOT pg_is_in_recovery()";

  // A server is a role that may delete from server_job. Whoever may truncate is past guarding.
  // The fixed search path keeps a role from bringing operators of its own.
  private static final String DEFINITION =
      """
      CREATE VIEW {}.server_job AS SELECT * FROM {}.job WHERE area LIKE '%/server-%';
      CREATE FUNCTION {}.guard() RETURNS trigger LANGUAGE plpgsql
      SET search_path = pg_catalog, pg_temp AS $$
      DECLARE
        place text;
      BEGIN
        IF TG_OP = 'DELETE' THEN
          place := OLD.area;
          IF place !~ '/(leases|anchors-due)-[0-9a-f]{16}$' AND place !~ '/server-published-' THEN
            RAISE insufficient_privilege USING MESSAGE = 'only the owner of the tables may delete this job';
          END IF;
        ELSIF TG_TABLE_NAME = 'job' THEN
          place := NEW.area;
        ELSE
          SELECT area INTO STRICT place FROM {}.job WHERE job = NEW.job;
          IF NEW.end_offset - length(NEW.bytes) IS DISTINCT FROM (CASE WHEN NEW.seq = 1 THEN 0 ELSE
              (SELECT end_offset FROM {}.line WHERE job = NEW.job AND seq = NEW.seq - 1) END) THEN
            RAISE insufficient_privilege USING MESSAGE = 'a line can only be added at the end of its job';
          END IF;
        END IF;
        IF place LIKE '%/server-%' AND NOT has_table_privilege('{}.server_job', 'DELETE') THEN
          RAISE insufficient_privilege USING MESSAGE = 'a server''s role needs GRANT DELETE ON {}.server_job';
        END IF;
        RETURN coalesce(NEW, OLD);
      END $$;
      CREATE TRIGGER guard BEFORE INSERT OR DELETE ON {}.job FOR EACH ROW
        WHEN (NOT has_table_privilege('{}.job'::regclass, 'TRUNCATE')) EXECUTE FUNCTION {}.guard();
      CREATE TRIGGER guard BEFORE INSERT ON {}.line FOR EACH ROW
        WHEN (NOT has_table_privilege('{}.line'::regclass, 'TRUNCATE')) EXECUTE FUNCTION {}.guard()""";

  private Guard() {}

  /** Tells whether the tables lack the triggers and this role can add them. */
  static boolean isDue(Sql sql) throws IOException {
    return sql.number(CAN_BE_ADDED) > 0;
  }

  /** Adds the triggers if that is due, in a transaction that holds {@link Schema#LOCK}. */
  static void add(Sql sql) throws IOException {
    if (isDue(sql)) {
      sql.update(DEFINITION);
    }
  }

  /** Logs a warning and returns true if the tables lack the triggers. */
  static boolean warnIfMissing(Sql sql) throws IOException {
    boolean missing = sql.number(IS_MISSING) > 0;
    if (missing) {
      LoggerFactory.getLogger(PostgresStore.class)
          .warn("Journals are not yet guarded against deletion. Open the store once as its owner.");
    }
    return missing;
  }
}
