CREATE TABLE settings(key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE steps(
    id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT NOT NULL, created TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0);

-- `value` is JSON; null withdraws an earlier answer.
CREATE TABLE answers(
    fact TEXT NOT NULL, step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    value TEXT NOT NULL, PRIMARY KEY(fact, step));
CREATE INDEX answers_by_step ON answers(step);

-- `name` is the card's name as a key, and `card` is JSON; null forgets the card.
CREATE TABLE valley_cards(
    name TEXT NOT NULL, step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    card TEXT, picture BLOB, PRIMARY KEY(name, step));
