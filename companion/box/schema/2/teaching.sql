-- The winning hand of each game, as the reader met it. What it taught goes with it, if the win is taken back.
CREATE TABLE accepted_hands(
    game INTEGER PRIMARY KEY, claim TEXT NOT NULL, revision INTEGER NOT NULL, cards INTEGER NOT NULL,
    asked INTEGER NOT NULL, corrected INTEGER NOT NULL, seconds REAL NOT NULL, created TEXT NOT NULL);
ALTER TABLE lessons ADD COLUMN accepted INTEGER REFERENCES accepted_hands ON DELETE CASCADE;
ALTER TABLE examples ADD COLUMN accepted INTEGER REFERENCES accepted_hands ON DELETE CASCADE;

-- ONNX, or NULL where the shipped finder serves.
ALTER TABLE namers ADD COLUMN finder BLOB;

-- What players said of cards that a kind of `evidence` was sure of. `picture` is the card's key in its claim.
-- A check is as secret as the example that its card became, if any.
CREATE TABLE checks(
    id INTEGER PRIMARY KEY AUTOINCREMENT, picture TEXT NOT NULL, evidence TEXT NOT NULL, was_right INTEGER NOT NULL,
    example INTEGER REFERENCES examples ON DELETE SET NULL, accepted INTEGER REFERENCES accepted_hands ON DELETE CASCADE,
    UNIQUE(picture, evidence));
CREATE INDEX checks_by_example ON checks(example);

-- A claim's photo whose outlines were put right by hand. `outlines` is JSON. `game` and `claim` are set for a hand.
CREATE TABLE outlined_photos(
    id INTEGER PRIMARY KEY AUTOINCREMENT, photo TEXT NOT NULL UNIQUE, game INTEGER, claim TEXT,
    outlines TEXT NOT NULL, jpeg BLOB NOT NULL);
