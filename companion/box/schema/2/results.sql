-- A game's one result. `claim` is no foreign key, since a result outlives its claim. `record` is JSON.
CREATE TABLE results(
    id INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL UNIQUE REFERENCES games, claim TEXT,
    created TEXT NOT NULL, record TEXT NOT NULL);

-- `name` is empty for a player who gave none. `points` is null in 10 Days.
CREATE TABLE result_seats(
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE, points INTEGER, won INTEGER NOT NULL,
    PRIMARY KEY(result, seat)) WITHOUT ROWID;
CREATE INDEX result_seats_by_name ON result_seats(name, result);
CREATE INDEX result_seats_by_points ON result_seats(name, points);

-- Running totals, so that no page has to count the whole journal. Seats are replaced, never updated.
CREATE TABLE tallies(
    name TEXT PRIMARY KEY COLLATE NOCASE, latest INTEGER NOT NULL, journeys INTEGER NOT NULL DEFAULT 0,
    games INTEGER NOT NULL DEFAULT 0, games_won INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE INDEX tallies_by_latest ON tallies(latest DESC, name);

CREATE TRIGGER seat_taken AFTER INSERT ON result_seats WHEN new.name != '' BEGIN
    INSERT OR IGNORE INTO tallies(name, latest) VALUES (new.name, new.result);
    UPDATE tallies SET
        latest = max(latest, new.result),
        journeys = journeys + (new.points IS NULL AND new.won),
        games = games + (new.points IS NOT NULL),
        games_won = games_won + (new.points IS NOT NULL AND new.won)
    WHERE name = new.name;
END;

CREATE TRIGGER seat_left AFTER DELETE ON result_seats BEGIN
    UPDATE tallies SET
        latest = coalesce((SELECT max(result) FROM result_seats WHERE name = old.name), 0),
        journeys = journeys - (old.points IS NULL AND old.won),
        games = games - (old.points IS NOT NULL),
        games_won = games_won - (old.points IS NOT NULL AND old.won)
    WHERE name = old.name;
    DELETE FROM tallies WHERE name = old.name AND latest = 0;
END;

INSERT INTO results SELECT id, id, claim, created, record FROM journal;
INSERT INTO result_seats SELECT * FROM journal_seats;
DROP TABLE journal_deleted;
DROP TABLE journal_seats;
DROP TABLE journal_players;
DROP TABLE journal;
