-- +goose Up

-- What operators and staff did. Each MAC covers its row and the MAC before it.
CREATE TABLE IF NOT EXISTS audit (
  number   BIGINT NOT NULL PRIMARY KEY,
  at       BIGINT NOT NULL,
  operator VARCHAR(255) NOT NULL,
  action   VARCHAR(64) NOT NULL,
  subject  VARCHAR(255) NOT NULL,
  result   VARCHAR(16) NOT NULL,
  detail   MEDIUMTEXT NOT NULL,
  key_id   SMALLINT NOT NULL,
  mac      $BYTES16 NOT NULL
) $TABLE;

CREATE TABLE IF NOT EXISTS seals (
  batch     VARCHAR(32) NOT NULL,
  number    BIGINT NOT NULL,
  state     VARCHAR(16) NOT NULL,
  manifest  LONGBLOB,
  signature BLOB,
  PRIMARY KEY (batch, number)
) $TABLE;
