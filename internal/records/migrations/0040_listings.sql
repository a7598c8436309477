-- +goose Up

-- Everything in this file is derived from the entries, and can be made again.

-- One row a candidate, for staff's lists. It holds no ID or phone number, health note, score or choice.
CREATE TABLE IF NOT EXISTS listings (
  exam_number VARCHAR(32) NOT NULL PRIMARY KEY,
  terms       TEXT NOT NULL,
  states      TEXT NOT NULL,
  candidate   BIGINT NOT NULL,
  name        VARCHAR(64) NOT NULL,
  spelling    VARCHAR(64) NOT NULL,
  place       VARBINARY(640) NOT NULL,
  device      VARCHAR(128) NOT NULL,
  version     BIGINT NOT NULL,
  UNIQUE (place, exam_number),
  UNIQUE (spelling, exam_number),
  UNIQUE (version)
) $KEYED_TABLE;

-- How many listings have a state, in the province and in each district, school and class.
CREATE TABLE IF NOT EXISTS tallies (
  state VARCHAR(64) NOT NULL,
  depth INT NOT NULL,
  place VARBINARY(640) NOT NULL,
  n     BIGINT NOT NULL,
  PRIMARY KEY (state, depth, place)
) $KEYED_TABLE;

-- How many entries a form got in each stretch of time.
CREATE TABLE IF NOT EXISTS pulses (
  document VARCHAR(40) NOT NULL,
  beat     BIGINT NOT NULL,
  n        BIGINT NOT NULL,
  PRIMARY KEY (document, beat)
) $KEYED_TABLE;

-- Devices from which many of one school's candidates last saved.
CREATE TABLE IF NOT EXISTS crowded_devices (
  place    VARBINARY(640) NOT NULL,
  device   VARCHAR(128) NOT NULL,
  accounts BIGINT NOT NULL,
  PRIMARY KEY (place, device)
) $KEYED_TABLE;
