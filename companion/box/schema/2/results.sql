-- A game's one result. `claim` is no foreign key, since a result outlives its claim. `record` is JSON.
-- `named` is set once somebody has said who played. `form` tells a form that is sent twice from two games.
CREATE TABLE results(
    id INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL UNIQUE REFERENCES games, claim TEXT,
    created TEXT NOT NULL, record TEXT NOT NULL, named INTEGER NOT NULL DEFAULT 0, form TEXT UNIQUE);
CREATE INDEX results_by_date ON results(created, id);

-- `name` is empty for a player who gave none. `points` is null in 10 Days. `title` and `created` are the result's.
-- `rated` is set if the result names two players or more, since only then are a player's losses known too.
CREATE TABLE result_seats(
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE, points INTEGER, won INTEGER NOT NULL,
    title TEXT NOT NULL, created TEXT NOT NULL, rated INTEGER NOT NULL,
    PRIMARY KEY(result, seat)) WITHOUT ROWID;
CREATE INDEX result_seats_by_name ON result_seats(name, created, result);
CREATE INDEX result_seats_by_best ON result_seats(name, points);
CREATE INDEX result_seats_by_points ON result_seats(points DESC, created) WHERE points IS NOT NULL;

-- The latest deletions, for undoing. `seats` is JSON.
CREATE TABLE deleted_results(
    deletion INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, game INTEGER NOT NULL, claim TEXT,
    created TEXT NOT NULL, record TEXT NOT NULL, title TEXT NOT NULL, seats TEXT NOT NULL);

-- Running totals, so that no page has to count the whole journal. Seats are replaced, never updated.
CREATE TABLE known_players(name TEXT PRIMARY KEY COLLATE NOCASE, latest TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX known_players_by_latest ON known_players(latest DESC, name);
CREATE TABLE tallies(
    name TEXT COLLATE NOCASE, title TEXT, games INTEGER NOT NULL, wins INTEGER NOT NULL,
    rated INTEGER NOT NULL, rated_wins INTEGER NOT NULL, PRIMARY KEY(name, title)) WITHOUT ROWID;
-- Each pair is here twice, once from either side.
CREATE TABLE rivalries(
    name TEXT COLLATE NOCASE, rival TEXT COLLATE NOCASE, title TEXT, games INTEGER NOT NULL,
    wins INTEGER NOT NULL, losses INTEGER NOT NULL, PRIMARY KEY(name, rival, title)) WITHOUT ROWID;
CREATE INDEX rivalries_by_games ON rivalries(name, games DESC);

CREATE TRIGGER seat_taken AFTER INSERT ON result_seats WHEN new.name != '' BEGIN
    INSERT INTO known_players VALUES (new.name, new.created)
        ON CONFLICT(name) DO UPDATE SET latest = max(latest, new.created);
    INSERT INTO tallies VALUES (new.name, new.title, 1, new.won, new.rated, new.rated AND new.won)
        ON CONFLICT(name, title) DO UPDATE SET games = games + 1, wins = wins + excluded.wins,
            rated = rated + excluded.rated, rated_wins = rated_wins + excluded.rated_wins;
    INSERT INTO rivalries
        SELECT one.name, other.name, new.title, 1, one.won > other.won, one.won < other.won
        FROM result_seats AS one JOIN result_seats AS other USING (result)
        WHERE result = new.result AND new.seat IN (one.seat, other.seat)
            AND one.name != other.name AND '' NOT IN (one.name, other.name)
        ON CONFLICT(name, rival, title) DO UPDATE SET
            games = games + 1, wins = wins + excluded.wins, losses = losses + excluded.losses;
END;

CREATE TRIGGER seat_leaving BEFORE DELETE ON result_seats WHEN old.name != '' BEGIN
    INSERT INTO rivalries
        SELECT one.name, other.name, old.title, 1, one.won > other.won, one.won < other.won
        FROM result_seats AS one JOIN result_seats AS other USING (result)
        WHERE result = old.result AND old.seat IN (one.seat, other.seat)
            AND one.name != other.name AND '' NOT IN (one.name, other.name)
        ON CONFLICT(name, rival, title) DO UPDATE SET
            games = games - 1, wins = wins - excluded.wins, losses = losses - excluded.losses;
    DELETE FROM rivalries WHERE games = 0 AND name IN (SELECT name FROM result_seats WHERE result = old.result);
END;

CREATE TRIGGER seat_left AFTER DELETE ON result_seats WHEN old.name != '' BEGIN
    UPDATE tallies SET games = games - 1, wins = wins - old.won,
        rated = rated - old.rated, rated_wins = rated_wins - (old.rated AND old.won)
    WHERE name = old.name AND title = old.title;
    DELETE FROM tallies WHERE name = old.name AND games = 0;
    UPDATE known_players SET latest = coalesce((SELECT max(created) FROM result_seats WHERE name = old.name), '')
    WHERE name = old.name;
    DELETE FROM known_players WHERE name = old.name AND latest = '';
END;

INSERT INTO results(id, game, claim, created, record) SELECT id, id, claim, created, record FROM journal;
INSERT INTO result_seats
    SELECT entry, seat, name, points, won, game, created,
        (SELECT count(*) > 1 FROM journal_seats WHERE entry = journal.id AND name != '')
    FROM journal_seats JOIN journal ON journal.id = entry;
DROP TABLE journal_deleted;
DROP TABLE journal_seats;
DROP TABLE journal_players;
DROP TABLE journal;
