-- +goose Up

-- Networks that the candidates' service does not answer. An end of 0 is never.
CREATE TABLE IF NOT EXISTS blocks (
  network  VARCHAR(64) NOT NULL PRIMARY KEY,
  reason   VARCHAR(200) NOT NULL,
  operator VARCHAR(255) NOT NULL,
  since    BIGINT NOT NULL,
  ends     BIGINT NOT NULL
) $TABLE;

CREATE TABLE IF NOT EXISTS features_off (
  feature VARCHAR(32) NOT NULL PRIMARY KEY
) $TABLE;

-- Text messages that are waiting. A row says only what one is about: the number and the words are made as it is sent.
CREATE TABLE IF NOT EXISTS notices (
  id        $SERIAL,
  candidate BIGINT NOT NULL,
  topic     VARCHAR(16) NOT NULL,
  subject   VARCHAR(40) NOT NULL,
  since     BIGINT NOT NULL,
  due       BIGINT NOT NULL,
  tries     INT NOT NULL,
  renewed   BOOLEAN NOT NULL,
  UNIQUE (candidate, topic, subject),
  UNIQUE (due, id)
) $TABLE;
