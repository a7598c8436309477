-- +goose Up

CREATE TABLE IF NOT EXISTS settings (
  name  VARCHAR(64) NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
) $TABLE;

CREATE TABLE IF NOT EXISTS batches (
  code         VARCHAR(32) NOT NULL PRIMARY KEY,
  settings     TEXT NOT NULL,
  plan_version BIGINT NOT NULL DEFAULT 0,
  sealed       BOOLEAN NOT NULL DEFAULT FALSE
) $TABLE;

-- A plan version is one gzip-compressed JSON value, so that it appears whole or not at all.
CREATE TABLE IF NOT EXISTS plans (
  batch   VARCHAR(32) NOT NULL,
  version BIGINT NOT NULL,
  content LONGBLOB NOT NULL,
  PRIMARY KEY (batch, version)
) $TABLE;

-- The registry: what an import reserves before it appends.
CREATE TABLE IF NOT EXISTS candidates (
  exam_number VARCHAR(32) NOT NULL PRIMARY KEY,
  id          BIGINT NOT NULL
) $KEYED_TABLE;

CREATE TABLE IF NOT EXISTS lookups (
  lookup    $BYTES16 NOT NULL PRIMARY KEY,
  candidate BIGINT NOT NULL
) $KEYED_TABLE;

-- Every entry that counts. Bodies are only ever appended; the other columns repeat their signed fields.
CREATE TABLE IF NOT EXISTS entries (
  id        $SERIAL,
  candidate BIGINT NOT NULL,
  document  VARCHAR(40) NOT NULL,
  stamp     BIGINT NOT NULL,
  digest    $BYTES16 NOT NULL,
  body      MEDIUMBLOB NOT NULL,
  UNIQUE (candidate, document, stamp, digest)
) $TABLE;

-- The head of each document's newest entry.
CREATE TABLE IF NOT EXISTS documents (
  candidate BIGINT NOT NULL,
  document  VARCHAR(40) NOT NULL,
  revision  BIGINT NOT NULL,
  stamp     BIGINT NOT NULL,
  digest    $BYTES16 NOT NULL,
  PRIMARY KEY (candidate, document)
) $KEYED_TABLE;

-- Only the embedded backing keeps sessions here.
CREATE TABLE IF NOT EXISTS sessions (
  candidate BIGINT NOT NULL PRIMARY KEY,
  session   $BYTES16 NOT NULL
) $KEYED_TABLE;

CREATE TABLE IF NOT EXISTS events (
  id        $SERIAL,
  candidate BIGINT NOT NULL,
  kind      VARCHAR(32) NOT NULL,
  batch     VARCHAR(32) NOT NULL,
  reason    VARCHAR(32) NOT NULL,
  first_at  BIGINT NOT NULL,
  last_at   BIGINT NOT NULL,
  times     BIGINT NOT NULL,
  address   VARCHAR(64) NOT NULL,
  agent     VARCHAR(255) NOT NULL,
  UNIQUE (candidate, id)
) $TABLE;
