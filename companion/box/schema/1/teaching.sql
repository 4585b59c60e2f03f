CREATE TABLE decks(deck TEXT PRIMARY KEY, names TEXT NOT NULL);

CREATE TABLE lessons(
    id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, source TEXT NOT NULL,
    test INTEGER NOT NULL, confirmed INTEGER NOT NULL DEFAULT 0, advice TEXT NOT NULL,
    jpeg BLOB NOT NULL, UNIQUE(deck, source));

CREATE TABLE examples(
    id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, digest TEXT NOT NULL, name TEXT,
    sure INTEGER NOT NULL, alternatives TEXT NOT NULL, corners TEXT NOT NULL,
    lesson INTEGER REFERENCES lessons ON DELETE CASCADE, misread TEXT, owner TEXT,
    created TEXT NOT NULL, game INTEGER, jpeg BLOB NOT NULL);
CREATE INDEX examples_by_lesson ON examples(lesson);

-- `adopted` counts upwards, so that rolling back finds the model that was in use before.
CREATE TABLE namers(
    id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, digest TEXT NOT NULL,
    names TEXT NOT NULL, learned TEXT NOT NULL, comparison TEXT, adopted INTEGER,
    created TEXT NOT NULL, onnx BLOB NOT NULL);
