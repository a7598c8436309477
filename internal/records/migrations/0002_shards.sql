-- +goose Up

CREATE TABLE IF NOT EXISTS shards (
  name   VARCHAR(40) NOT NULL PRIMARY KEY,
  redis  VARCHAR(255) NOT NULL,
  broker VARCHAR(255) NOT NULL,
  state  VARCHAR(16) NOT NULL
) $TABLE;

-- How far each shard's log has been stored.
CREATE TABLE IF NOT EXISTS cursors (
  shard       VARCHAR(40) NOT NULL PRIMARY KEY,
  next_offset BIGINT NOT NULL,
  anchor      VARCHAR(128) NOT NULL,
  last_stamp  BIGINT NOT NULL,
  breaks      BIGINT NOT NULL,
  mended      BIGINT NOT NULL,
  lost_after  BIGINT NOT NULL,
  proof       VARCHAR(40) NOT NULL DEFAULT ''
) $TABLE;

CREATE TABLE IF NOT EXISTS slots (
  slot   INT NOT NULL PRIMARY KEY,
  target VARCHAR(40) NOT NULL,
  epoch  BIGINT NOT NULL,
  home   VARCHAR(40) NOT NULL,
  fence  BIGINT NOT NULL
) $TABLE;

-- A fence holds within its own log, so that logs can be replayed in any order.
CREATE TABLE IF NOT EXISTS fences (
  shard VARCHAR(40) NOT NULL,
  slot  INT NOT NULL,
  epoch BIGINT NOT NULL,
  PRIMARY KEY (shard, slot)
) $TABLE;

-- Markers that the consumer has passed, so that their senders can tell.
CREATE TABLE IF NOT EXISTS markers (
  id        VARCHAR(32) NOT NULL PRIMARY KEY,
  passed_at BIGINT NOT NULL
) $TABLE;

-- What came through a log and does not count: void entries, and whatever was unreadable.
CREATE TABLE IF NOT EXISTS strays (
  id         $SERIAL,
  shard      VARCHAR(40) NOT NULL,
  log_offset BIGINT NOT NULL,
  candidate  BIGINT NOT NULL,
  reason     TEXT NOT NULL,
  body       LONGBLOB NOT NULL
) $TABLE;

-- Revisions that were lost with a broker's disk. Each record is signed.
CREATE TABLE IF NOT EXISTS gaps (
  candidate      BIGINT NOT NULL,
  document       VARCHAR(40) NOT NULL,
  first_revision BIGINT NOT NULL,
  last_revision  BIGINT NOT NULL,
  noted_at       BIGINT NOT NULL,
  key_id         INT NOT NULL,
  mac            $BYTES16 NOT NULL,
  PRIMARY KEY (candidate, document, first_revision)
) $TABLE;

CREATE TABLE IF NOT EXISTS findings (
  kind       VARCHAR(32) NOT NULL,
  candidate  BIGINT NOT NULL,
  subject    VARCHAR(400) NOT NULL,
  detail     TEXT NOT NULL,
  first_seen BIGINT NOT NULL,
  last_seen  BIGINT NOT NULL,
  resolved   BOOLEAN NOT NULL,
  PRIMARY KEY (kind, candidate, subject)
) $TABLE;
