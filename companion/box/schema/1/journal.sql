-- `claim` is no foreign key, since an entry outlives its claim. `basis` is a digest of the cards as played,
-- and `record` is JSON.
CREATE TABLE journal(
    id INTEGER PRIMARY KEY AUTOINCREMENT, claim TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL,
    basis TEXT NOT NULL, game TEXT NOT NULL, created TEXT NOT NULL, record TEXT NOT NULL);

-- `name` is empty for a player who gave none. `points` is null in 10 Days.
CREATE TABLE journal_seats(
    entry INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE, points INTEGER, won INTEGER NOT NULL,
    PRIMARY KEY(entry, seat)) WITHOUT ROWID;
CREATE INDEX journal_seats_by_name ON journal_seats(name, entry);
CREATE INDEX journal_seats_by_points ON journal_seats(name, points);

-- Running totals, so that no page has to count the whole journal. Seats are replaced, never updated.
CREATE TABLE journal_players(
    name TEXT PRIMARY KEY COLLATE NOCASE, latest INTEGER NOT NULL, journeys INTEGER NOT NULL DEFAULT 0,
    games INTEGER NOT NULL DEFAULT 0, games_won INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE INDEX journal_players_by_latest ON journal_players(latest DESC, name);

CREATE TRIGGER journal_seat_taken AFTER INSERT ON journal_seats WHEN new.name != '' BEGIN
    INSERT OR IGNORE INTO journal_players(name, latest) VALUES (new.name, new.entry);
    UPDATE journal_players SET
        latest = max(latest, new.entry),
        journeys = journeys + (new.points IS NULL),
        games = games + (new.points IS NOT NULL),
        games_won = games_won + (new.points IS NOT NULL AND new.won)
    WHERE name = new.name;
END;

CREATE TRIGGER journal_seat_left AFTER DELETE ON journal_seats BEGIN
    UPDATE journal_players SET
        latest = coalesce((SELECT max(entry) FROM journal_seats WHERE name = old.name), 0),
        journeys = journeys - (old.points IS NULL),
        games = games - (old.points IS NOT NULL),
        games_won = games_won - (old.points IS NOT NULL AND old.won)
    WHERE name = old.name;
    DELETE FROM journal_players WHERE name = old.name AND journeys + games = 0;
END;

-- The claims whose entry was deleted, so that their next revision does not bring it back.
CREATE TABLE journal_deleted(claim TEXT PRIMARY KEY REFERENCES claims ON DELETE CASCADE) WITHOUT ROWID;
