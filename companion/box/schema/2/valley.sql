-- A solo game can be resumed from its score, so it is kept with those in play.
UPDATE claims SET worth = 'in play' WHERE kind = 'sheet' AND json_array_length(state, '$.taps') > 0;
CREATE INDEX claims_by_change ON claims(kind, changed);
