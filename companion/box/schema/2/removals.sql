-- A deleted example or lesson stays, unused, for as long as its removal can be undone.
CREATE TABLE removals(id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL);
ALTER TABLE examples ADD COLUMN removal INTEGER REFERENCES removals ON DELETE CASCADE;
ALTER TABLE lessons ADD COLUMN removal INTEGER REFERENCES removals ON DELETE CASCADE;
CREATE INDEX examples_by_removal ON examples(removal);
