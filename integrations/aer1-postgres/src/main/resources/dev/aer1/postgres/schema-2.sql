-- Every writer of schema 1 reads the version in its transaction, so this waits for them all.
LOCK {}.migration, {}.line, {}.job;

-- The tables ---------------------------------------------------------------------------------

CREATE TABLE {}.state (
  area text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  value bytea NOT NULL,
  PRIMARY KEY (area, name, key));

WITH moved AS (
  DELETE FROM {}.job
  WHERE area ~ '/((leases|published|anchors-due)-[0-9a-f]{16}|server-(tokens|links|settings|jobs-[^/]*))$'
  RETURNING job, area, id)
INSERT INTO {}.state
SELECT substring(area FROM '^(.*)/'), substring(area FROM '[^/]*$'), id, substr(bytes, 1, length(bytes) - 1)
FROM moved, LATERAL (SELECT bytes FROM {}.line WHERE job = moved.job ORDER BY seq DESC LIMIT 1) last;

-- The new name also stops a reader of schema 1, which would take the moved state for deleted.
ALTER TABLE {}.line RENAME end_offset TO job_size;
-- The foreign key and the second index cost as much as the row itself. Lines are mostly base64,
-- which does not repay compression, and one that fits in a page stays there.
ALTER TABLE {}.line
  DROP CONSTRAINT line_job_fkey,
  DROP CONSTRAINT line_job_end_offset_key,
  ADD stamp bigint NOT NULL DEFAULT 0,
  ALTER bytes SET STORAGE EXTERNAL,
  SET (toast_tuple_target = 8160);

-- The room left in each page lets a job be closed without a change to the indexes.
ALTER TABLE {}.job
  ADD started_at bigint NOT NULL DEFAULT -9223372036854775808,
  ADD labels bigint[],
  ADD opening bytea,
  ADD closed_at bigint,
  ADD closing text,
  SET (fillfactor = 85);
CREATE INDEX job_by_start ON {}.job (area, started_at, id);
CREATE INDEX job_by_label ON {}.job USING gin (labels) WHERE labels IS NOT NULL;

CREATE TABLE {}.closed (
  area text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  seq bigint NOT NULL,
  digest text NOT NULL,
  seal text NOT NULL,
  PRIMARY KEY (area, id));

CREATE TABLE {}.feed (
  number bigint PRIMARY KEY,
  stamp bigint NOT NULL,
  jobs bigint[] NOT NULL);
CREATE SEQUENCE {}.feed_number OWNED BY {}.feed.number;
INSERT INTO {}.feed VALUES (0, (random() * 2 ^ 62)::bigint, ARRAY[]::bigint[]);

CREATE TABLE {}.abandoned (stamp bigint NOT NULL);
CREATE INDEX ON {}.abandoned (stamp);

-- The index of aer1-search, which fills it. A series is a job and those that continue it.
CREATE TABLE {}.search_state (
  area text COLLATE "C" PRIMARY KEY,
  version bigint NOT NULL,
  epoch bigint NOT NULL,
  place text NOT NULL);
CREATE TABLE {}.search_series (
  area text COLLATE "C" NOT NULL REFERENCES {}.search_state,
  series text COLLATE "C" NOT NULL,
  status integer NOT NULL,
  progress text NOT NULL,
  PRIMARY KEY (area, series));
CREATE INDEX doubtful_series ON {}.search_series (area) WHERE status >= 2;
CREATE TABLE {}.search_call (
  area text COLLATE "C" NOT NULL REFERENCES {}.search_state,
  series text COLLATE "C" NOT NULL,
  job text COLLATE "C" NOT NULL,
  seq bigint NOT NULL,
  time bigint NOT NULL,
  outcome text NOT NULL,
  tool text NOT NULL,
  lines text NOT NULL,
  terms bigint[] NOT NULL,
  PRIMARY KEY (area, series, job, seq));
CREATE INDEX call_by_time ON {}.search_call (area, time, job, seq) INCLUDE (outcome);
CREATE INDEX call_by_term ON {}.search_call USING gin (terms);

-- Takes a job's series out of the index. The new version stops an indexer that read it before.
CREATE FUNCTION {}.unindex(target text, job_id text) RETURNS void LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
  fresh CONSTANT bigint := 1 + (random() * 2 ^ 62)::bigint;
  first_id CONSTANT pg_catalog.text := regexp_replace(job_id, '(.)-after-.{16}$', '\1');
BEGIN
  INSERT INTO {}.search_state VALUES (target, fresh, fresh, '')
  ON CONFLICT (area) DO UPDATE SET version = fresh, epoch = fresh;
  DELETE FROM {}.search_call WHERE area = target AND series = first_id;
  UPDATE {}.search_series SET status = 3 WHERE area = target AND series = first_id;
END $$;

CREATE FUNCTION {}.unindex_changed() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  PERFORM {}.unindex(area, id) FROM {}.job WHERE job = ANY (ARRAY(SELECT DISTINCT job FROM changed));
  RETURN NULL;
END $$;
CREATE TRIGGER unindex_updated AFTER UPDATE ON {}.line REFERENCING OLD TABLE AS changed EXECUTE FUNCTION {}.unindex_changed();
CREATE TRIGGER unindex_deleted AFTER DELETE ON {}.line REFERENCING OLD TABLE AS changed EXECUTE FUNCTION {}.unindex_changed();

CREATE FUNCTION {}.delete_lines() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  DELETE FROM {}.line WHERE job = OLD.job;
  PERFORM {}.unindex(OLD.area, OLD.id);
  RETURN NULL;
END $$;
CREATE TRIGGER delete_lines AFTER DELETE ON {}.job FOR EACH ROW EXECUTE FUNCTION {}.delete_lines();

-- Who may do what ----------------------------------------------------------------------------
-- A role's rights on the table of lines stand for its rights on the store: SELECT makes a reader,
-- INSERT an agent and TRUNCATE an owner. Only an owner writes the tables directly. All others go
-- through the functions below, which run as the owner. A session keeps a function as it first
-- compiled it, which a caller can have done under its own search path. So a variable's type is an
-- SQL keyword or names its schema: a caller's domain of that name would run its check as the owner.

CREATE VIEW {}.readable_state AS SELECT * FROM {}.state WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
CREATE VIEW {}.readable_closed AS SELECT * FROM {}.closed WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
CREATE VIEW {}.readable_feed AS SELECT * FROM {}.feed WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
GRANT SELECT ON {}.readable_state, {}.readable_closed, {}.readable_feed TO PUBLIC;
CREATE VIEW {}.readable_search_state AS SELECT * FROM {}.search_state WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
CREATE VIEW {}.readable_search_series AS SELECT * FROM {}.search_series WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
CREATE VIEW {}.readable_search_call AS SELECT * FROM {}.search_call WHERE has_table_privilege('{}.line'::regclass, 'SELECT');
GRANT SELECT ON {}.readable_search_state, {}.readable_search_series, {}.readable_search_call TO PUBLIC;

-- The right to delete from this view makes an agent a server.
CREATE VIEW {}.server_job AS SELECT job, area, id FROM {}.job WHERE area LIKE '%/server-%';

-- The right to delete from this view lets an agent erase and retire.
CREATE VIEW {}.erasable_job AS SELECT job, area, id FROM {}.job;

CREATE FUNCTION {}.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE insufficient_privilege USING MESSAGE = 'only the owner of the tables may write them directly';
END $$;
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY['job', 'line', 'closed', 'state', 'feed', 'abandoned',
    'search_state', 'search_series', 'search_call'] LOOP
    EXECUTE format('CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON {}.%I
      WHEN (NOT has_table_privilege(%L::regclass, ''TRUNCATE'')) EXECUTE FUNCTION {}.refuse()', name, '{}.line');
  END LOOP;
END $$;

-- Returns 'agent', 'server' or 'owner'. It fails for any other role, and after a later migration.
CREATE FUNCTION {}.writer() RETURNS text LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  caller pg_catalog.name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  latest integer := (SELECT max(version) FROM {}.migration);
BEGIN
  IF latest > 2 THEN
    RAISE 'the schema {} is at version %, and this aer1-postgres knows only up to 2; upgrade it', latest;
  ELSIF has_table_privilege(caller, '{}.line'::regclass, 'TRUNCATE') THEN
    RETURN 'owner';
  ELSIF NOT has_table_privilege(caller, '{}.line'::regclass, 'INSERT') THEN
    RAISE insufficient_privilege USING MESSAGE = 'permission denied: a writer needs GRANT INSERT ON {}.line';
  END IF;
  RETURN CASE WHEN has_table_privilege(caller, '{}.server_job'::regclass, 'DELETE') THEN 'server' ELSE 'agent' END;
END $$;

CREATE FUNCTION {}.may_add(writer text, place text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT place IS NOT NULL AND (writer <> 'agent' OR place NOT LIKE '%/server-%') $$;

CREATE FUNCTION {}.may_remove(writer text, place text) RETURNS boolean LANGUAGE sql
SET search_path = pg_catalog, pg_temp AS $$
  SELECT (writer = 'owner'
    OR writer = 'server' AND place ~ '/server-(published-|public-|link-lists$)'
    OR {}.may_add(writer, place) AND has_table_privilege(
      coalesce(nullif(current_setting('role'), 'none'), session_user), '{}.erasable_job'::regclass, 'DELETE')) IS TRUE $$;

-- The notes of a job's lost lines, which commas divide, can only grow. A ledger's index is no part of
-- the ledger: it is rebuilt from that when a node fails its MAC.
CREATE FUNCTION {}.may_change(writer text, name text, old bytea, new bytea) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE
    WHEN writer = 'owner' THEN true
    WHEN name = 'losses' THEN new IS NOT NULL AND substr(new, 1, length(old) + 1) = old || ','::bytea
    WHEN name ~ '^index-[0-9a-f]{32}$' THEN new IS NOT NULL
    ELSE writer = 'server'
      OR name LIKE ANY (ARRAY['leases-%', 'turns', 'cursors', 'publishing-%', 'published-%', 'anchors-due-%']) END $$;

CREATE FUNCTION {}.lock_key(place text, id text) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT hashtextextended('{} ' || place || ' ' || id, 0) $$;

-- The writes ---------------------------------------------------------------------------------
-- A batch gives each of its writes an outcome, as in Write.Outcome, and waits for no job's lock.
-- Plans are made once, perhaps while the tables are empty, so they are told to use the indexes.

-- Appends to some jobs. Each array has an element for each job, but for the last two, which have
-- one for each line. A job is as expected if its last line has that seq and stamp.
CREATE FUNCTION {}.append(
  batch bigint, lost bigint[], areas text[], ids text[], seqs bigint[], stamps bigint[],
  starts bigint[], label_sets text[], openings bytea[], closing_times bigint[], closings text[],
  owners integer[], lines bytea[])
RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
DECLARE
  writer pg_catalog.text := {}.writer();
  outcomes pg_catalog.text[];
  head pg_catalog.record;
  jobs bigint[];
  sizes bigint[];
  changed bigint[];
  line_jobs bigint[];
  line_seqs bigint[];
  line_sizes bigint[];
  one pg_catalog.bytea;
  made bigint;
  i integer;
  n integer := 0;
BEGIN
  FOR i IN 1 .. cardinality(ids) LOOP
    outcomes[i] := CASE
      WHEN NOT {}.may_add(writer, areas[i]) THEN 'SERVER_ONLY'
      WHEN pg_try_advisory_xact_lock({}.lock_key(areas[i], ids[i])) THEN 'CONFLICT'
      ELSE 'BUSY' END;
  END LOOP;

  -- A batch whose answer was lost may still be on its way. Once it is noted here, it does nothing.
  IF cardinality(lost) > 0 THEN
    INSERT INTO {}.abandoned SELECT unnest(lost);
  END IF;

  FOR head IN
    SELECT k, known.job, known.closed_at, last.job_size, EXISTS (SELECT FROM {}.abandoned WHERE stamp = batch) AS late
    FROM generate_series(1, cardinality(ids)) k
    LEFT JOIN LATERAL (SELECT job, closed_at FROM {}.job WHERE area = areas[k] AND id = ids[k] LIMIT 1) known ON true
    LEFT JOIN LATERAL (SELECT seq, stamp, job_size FROM {}.line WHERE job = known.job ORDER BY seq DESC LIMIT 1) last ON true
    WHERE outcomes[k] = 'CONFLICT' AND coalesce(last.seq, 0) = seqs[k] AND coalesce(last.stamp, 0) = stamps[k]
  LOOP
    EXIT WHEN head.late;
    i := head.k;
    outcomes[i] := 'DONE';
    CONTINUE WHEN array_position(owners, i) IS NULL;
    -- Only a line closes a job, so none drops out of a listing while its journal shows nothing.
    IF closings[i] IS NOT NULL THEN
      PERFORM FROM unnest(lines) WITH ORDINALITY added (bytes, nth)
      WHERE owners[nth] = i AND position('true' IN bytes) > 0;
    END IF;
    IF closings[i] IS NULL OR NOT FOUND THEN
      closings[i] := NULL;
      closing_times[i] := NULL;
    END IF;
    made := head.job;
    IF seqs[i] = 0 THEN
      IF made IS NOT NULL THEN
        DELETE FROM {}.job WHERE job = made;
      END IF;
      INSERT INTO {}.job (area, id, started_at, labels, opening, closed_at, closing)
      VALUES (areas[i], ids[i], starts[i], label_sets[i]::bigint[], openings[i], closing_times[i], closings[i])
      RETURNING job INTO made;
    ELSIF closings[i] IS NOT NULL OR head.closed_at IS NOT NULL THEN
      UPDATE {}.job SET closed_at = closing_times[i], closing = closings[i] WHERE job = made;
    END IF;
    IF closings[i] IS NOT NULL THEN
      INSERT INTO {}.closed
      VALUES (areas[i], ids[i], split_part(closings[i], ' ', 1)::bigint, split_part(closings[i], ' ', 2), split_part(closings[i], ' ', 3))
      ON CONFLICT DO NOTHING;
    END IF;
    jobs[i] := made;
    sizes[i] := coalesce(head.job_size, 0);
    changed := changed || made;
  END LOOP;
  IF changed IS NULL THEN
    RETURN outcomes;
  END IF;

  FOREACH one IN ARRAY lines LOOP
    n := n + 1;
    i := owners[n];
    seqs[i] := seqs[i] + 1;
    sizes[i] := sizes[i] + length(one);
    line_jobs[n] := jobs[i];
    line_seqs[n] := seqs[i];
    line_sizes[n] := sizes[i];
  END LOOP;
  INSERT INTO {}.line (job, seq, job_size, bytes, stamp)
  SELECT *, batch FROM unnest(line_jobs, line_seqs, line_sizes, lines) AS added (job) WHERE job IS NOT NULL;

  -- This lock stops nobody. It shows readers of the feed that a later number may yet be committed.
  made := coalesce(pg_sequence_last_value('{}.feed_number'), 0);
  PERFORM pg_advisory_xact_lock_shared((x'6165'::bigint << 48) + made);
  INSERT INTO {}.feed VALUES (nextval('{}.feed_number'), batch, changed);
  RETURN outcomes;
END $$;

-- Compares and sets some values of state. Null stands for no value.
CREATE FUNCTION {}.set_state(areas text[], names text[], keys text[], expected bytea[], wanted bytea[])
RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
DECLARE
  writer pg_catalog.text := {}.writer();
  outcomes pg_catalog.text[];
  place pg_catalog.text;
BEGIN
  FOR i IN 1 .. cardinality(keys) LOOP
    place := areas[i] || '/' || names[i];
    IF NOT {}.may_add(writer, place) THEN
      outcomes[i] := 'SERVER_ONLY';
    ELSIF expected[i] IS NOT NULL AND NOT {}.may_change(writer, names[i], expected[i], wanted[i]) THEN
      outcomes[i] := 'OWNER_ONLY';
    ELSIF NOT pg_try_advisory_xact_lock({}.lock_key(place, keys[i])) THEN
      outcomes[i] := 'BUSY';
    ELSE
      IF expected[i] IS NULL AND wanted[i] IS NULL THEN
        PERFORM WHERE NOT EXISTS (SELECT FROM {}.state WHERE area = areas[i] AND name = names[i] AND key = keys[i]);
      ELSIF expected[i] IS NULL THEN
        INSERT INTO {}.state VALUES (areas[i], names[i], keys[i], wanted[i]) ON CONFLICT DO NOTHING;
      ELSIF wanted[i] IS NULL THEN
        DELETE FROM {}.state WHERE area = areas[i] AND name = names[i] AND key = keys[i] AND value = expected[i];
      ELSE
        UPDATE {}.state SET value = wanted[i]
        WHERE area = areas[i] AND name = names[i] AND key = keys[i] AND value = expected[i];
      END IF;
      outcomes[i] := CASE WHEN FOUND THEN 'DONE' ELSE 'CONFLICT' END;
    END IF;
  END LOOP;
  RETURN outcomes;
END $$;

CREATE FUNCTION {}.add_closed(place text, job_id text, seq bigint, digest text, seal text)
RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF NOT {}.may_add({}.writer(), place) THEN
    RETURN ARRAY['SERVER_ONLY'];
  END IF;
  INSERT INTO {}.closed VALUES (place, job_id, seq, digest, seal) ON CONFLICT DO NOTHING;
  RETURN ARRAY['DONE'];
END $$;

CREATE FUNCTION {}.delete_jobs(place text, ids text[])
RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET jit = off AS $$
BEGIN
  IF NOT {}.may_remove({}.writer(), place) THEN
    RETURN ARRAY['ERASER_ONLY'];
  ELSIF EXISTS (SELECT FROM unnest(ids) id WHERE NOT pg_try_advisory_xact_lock({}.lock_key(place, id))) THEN
    RETURN ARRAY['BUSY'];
  END IF;
  DELETE FROM {}.job WHERE area = place AND id = ANY (ids);
  RETURN ARRAY['DONE'];
END $$;

-- Drops the payloads of some lines of a job. The caller gives no bytes, so it can do no more.
CREATE FUNCTION {}.withhold(place text, job_id text, seqs bigint[])
RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET jit = off AS $$
DECLARE
  payload CONSTANT pg_catalog.text := '"canonical_bytes"[[:space:]]*:[[:space:]]*"[^"]*"';
  fresh CONSTANT bigint := (random() * 2 ^ 62)::bigint;
  erased bigint;
  last_seq bigint;
  closed boolean;
BEGIN
  IF NOT {}.may_remove({}.writer(), place) THEN
    RETURN ARRAY['ERASER_ONLY'];
  ELSIF NOT pg_try_advisory_xact_lock({}.lock_key(place, job_id)) THEN
    RETURN ARRAY['BUSY'];
  END IF;
  SELECT job, (SELECT max(seq) FROM {}.line WHERE job = known.job), closing IS NOT NULL INTO erased, last_seq, closed
  FROM {}.job known WHERE area = place AND id = job_id;
  IF NOT FOUND THEN
    RETURN ARRAY['CONFLICT'];
  END IF;
  UPDATE {}.line SET bytes = decode(
    regexp_replace(encode(bytes, 'escape'), payload || '[[:space:]]*,|,[[:space:]]*' || payload, ''), 'escape')
  WHERE job = erased AND seq = ANY (seqs) AND NOT (closed AND seq = last_seq);
  -- The last line's new stamp gives the job a new version.
  UPDATE {}.line SET job_size = sizes.size, stamp = CASE WHEN line.seq = last_seq THEN fresh ELSE stamp END
  FROM (SELECT seq, sum(length(bytes)) OVER (ORDER BY seq) AS size FROM {}.line WHERE job = erased) sizes
  WHERE job = erased AND line.seq = sizes.seq AND job_size <> sizes.size;
  IF 1 = ANY (seqs) THEN
    UPDATE {}.job SET labels = NULL, opening = NULL WHERE job = erased;
  END IF;
  PERFORM pg_advisory_xact_lock_shared((x'6165'::bigint << 48) + coalesce(pg_sequence_last_value('{}.feed_number'), 0));
  INSERT INTO {}.feed VALUES (nextval('{}.feed_number'), fresh, ARRAY[erased]);
  RETURN ARRAY['DONE'];
END $$;

-- Whoever writes the index can hide calls from a search, so an agent may not.
CREATE FUNCTION {}.may_index(place text) RETURNS boolean LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
  SELECT (has_table_privilege(caller, '{}.line'::regclass, 'TRUNCATE')
    OR place LIKE '%/server-%' AND has_table_privilege(caller, '{}.server_job'::regclass, 'DELETE')) IS TRUE
  FROM coalesce(nullif(current_setting('role'), 'none'), session_user) caller $$;

-- Commits a batch to the index, if that has the expected version. A call's place is
-- TIME,JOB:SEQ,... and its terms end at its element of ends.
CREATE FUNCTION {}.index_calls(
  target text, expected bigint, next_version bigint, next_epoch bigint, next_place text, dropped text[],
  names text[], statuses integer[], progresses text[],
  owners text[], places text[], outcomes text[], tools text[], ends integer[], all_terms bigint[])
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET jit = off AS $$
BEGIN
  IF NOT {}.may_index(target) THEN
    RAISE insufficient_privilege USING MESSAGE = 'only the owner of the tables may write the search index';
  END IF;
  INSERT INTO {}.search_state VALUES (target, 0, 0, '') ON CONFLICT DO NOTHING;
  UPDATE {}.search_state SET version = next_version, epoch = next_epoch, place = next_place
  WHERE area = target AND version = expected;
  IF NOT FOUND THEN
    RETURN false;
  END IF;
  DELETE FROM {}.search_call WHERE area = target AND series = ANY (dropped);
  INSERT INTO {}.search_call
  SELECT target, owner, split_part(first, ':', 1), split_part(first, ':', 2)::bigint, split_part(spot, ',', 1)::bigint,
    outcome, tool, spot, all_terms[coalesce(ends[nth - 1], 0) + 1 : ends[nth]]
  FROM unnest(owners, places, outcomes, tools) WITH ORDINALITY added (owner, spot, outcome, tool, nth),
    split_part(spot, ',', 2) first
  ON CONFLICT (area, series, job, seq) DO UPDATE SET outcome = excluded.outcome, lines = excluded.lines, terms = excluded.terms;
  INSERT INTO {}.search_series SELECT target, * FROM unnest(names, statuses, progresses)
  ON CONFLICT (area, series) DO UPDATE SET status = excluded.status, progress = excluded.progress;
  DELETE FROM {}.search_series WHERE area = target AND series = ANY (dropped) AND progress = '';
  -- Every search would read through a long list of entries that are not yet in their place.
  IF cardinality(places) > 100 THEN
    PERFORM gin_clean_pending_list('{}.call_by_term'::regclass);
  END IF;
  RETURN true;
END $$;

CREATE FUNCTION {}.drop_index(target text) RETURNS void LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  PERFORM FROM {}.search_state WHERE area = target AND {}.may_index(target) FOR UPDATE;
  IF FOUND THEN
    DELETE FROM {}.search_call WHERE area = target;
    DELETE FROM {}.search_series WHERE area = target;
    DELETE FROM {}.search_state WHERE area = target;
  END IF;
END $$;

GRANT EXECUTE ON FUNCTION {}.may_index, {}.index_calls, {}.drop_index TO PUBLIC;
GRANT EXECUTE ON FUNCTION {}.append, {}.set_state, {}.add_closed, {}.delete_jobs, {}.withhold TO PUBLIC
