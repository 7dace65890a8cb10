CREATE TABLE {}.migration (
  version integer PRIMARY KEY,
  applied_at timestamptz NOT NULL DEFAULT now());
CREATE TABLE {}.job (
  job bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  area text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  UNIQUE (area, id));
CREATE TABLE {}.line (
  job bigint NOT NULL REFERENCES {}.job ON DELETE CASCADE,
  seq bigint NOT NULL,
  end_offset bigint NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (job, seq),
  UNIQUE (job, end_offset))
