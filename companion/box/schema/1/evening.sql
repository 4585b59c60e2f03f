-- `phone` is a browser's cookie. It opens that browser's hands, so it is never shown.
CREATE TABLE players(phone TEXT PRIMARY KEY, name TEXT NOT NULL, seen TEXT NOT NULL);

-- At most one row. `claim` is in the sample box if `sample` is set, so it is no foreign key.
CREATE TABLE on_table(
    showing TEXT NOT NULL, game INTEGER NOT NULL, claim TEXT NOT NULL, sample INTEGER NOT NULL,
    owner TEXT NOT NULL, by_table INTEGER NOT NULL, claimant TEXT);

-- Answers that wait for another device to accept them. `facts` is JSON: pairs of a fact's id and value.
CREATE TABLE held_answers(
    id TEXT PRIMARY KEY, phone TEXT NOT NULL, question TEXT NOT NULL, game INTEGER NOT NULL,
    claim TEXT NOT NULL, facts TEXT NOT NULL, overrules INTEGER NOT NULL, UNIQUE(phone, question));

-- Who gave the answer of a step, by their names at the time.
CREATE TABLE credits(
    step INTEGER PRIMARY KEY REFERENCES steps ON DELETE CASCADE, claim TEXT NOT NULL,
    answered_by TEXT NOT NULL, accepted_by TEXT);
