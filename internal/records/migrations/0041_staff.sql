-- +goose Up

CREATE TABLE IF NOT EXISTS staff (
  login         VARCHAR(40) NOT NULL PRIMARY KEY,
  name          VARCHAR(64) NOT NULL,
  role          VARCHAR(16) NOT NULL,
  place         VARBINARY(640) NOT NULL,
  disabled      BOOLEAN NOT NULL,
  invitation    BIGINT NOT NULL,
  invited_until BIGINT NOT NULL,
  verifier      BLOB,
  totp          BLOB NOT NULL,
  totp_step     BIGINT NOT NULL,
  failures      INT NOT NULL,
  wait_until    BIGINT NOT NULL,
  session       BLOB,
  signed_in_at  BIGINT NOT NULL,
  active_at     BIGINT NOT NULL,
  UNIQUE (place, login)
) $TABLE;

-- The console's background jobs, for a day.
CREATE TABLE IF NOT EXISTS jobs (
  id         VARCHAR(32) NOT NULL PRIMARY KEY,
  kind       VARCHAR(32) NOT NULL,
  subject    VARCHAR(255) NOT NULL,
  operator   VARCHAR(255) NOT NULL,
  started_at BIGINT NOT NULL,
  beat_at    BIGINT NOT NULL,
  state      MEDIUMTEXT NOT NULL
) $TABLE;
