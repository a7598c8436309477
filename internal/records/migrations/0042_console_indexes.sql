-- +goose Up

CREATE INDEX listings_by_candidate ON listings (candidate);

CREATE INDEX audit_by_subject ON audit (subject, number);

DROP TABLE pulses;

-- How many entries a form got in each stretch of time, in the province and in each district.
CREATE TABLE pulses (
  document VARCHAR(40) NOT NULL,
  place    VARBINARY(640) NOT NULL,
  beat     BIGINT NOT NULL,
  n        BIGINT NOT NULL,
  PRIMARY KEY (document, place, beat)
) $KEYED_TABLE;
