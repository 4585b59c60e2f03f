-- A game is open until `ended`. The setting `game` names the table's game of 10 Days. `company` is set once a second device
-- has been at the table with one of its hands.
CREATE TABLE games(
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, active TEXT NOT NULL, ended TEXT,
    company INTEGER NOT NULL DEFAULT 0);
CREATE INDEX games_open ON games(title) WHERE ended IS NULL;

-- `name` is as it was when the player was last seen in this game, and stays if they leave.
CREATE TABLE game_players(
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, phone TEXT NOT NULL, name TEXT,
    seen TEXT NOT NULL, UNIQUE(game, phone));

-- `phone` is a browser's cookie. It opens that browser's hands, so it is never shown.
CREATE TABLE devices(
    phone TEXT PRIMARY KEY, name TEXT, address TEXT NOT NULL, joined TEXT NOT NULL, seen TEXT NOT NULL);

-- Store 1 had journal entries and a number for the game being played. Each entry becomes an ended game under
-- its own id. After those come one game for the hands that won nothing, the game being played, and one for
-- each other Death Valley score.
CREATE TEMP TABLE old AS SELECT
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'journal'), 0) + 1 AS past,
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'journal'), 0) + 2 AS playing,
    coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'game'), 1) AS number,
    coalesce((SELECT max(created) FROM journal WHERE game = 'ten-days'), '') AS last_win,
    coalesce((SELECT value FROM settings WHERE key = 'game_active'), '1970-01-01T00:00:00+00:00') AS active;

INSERT INTO games(id, title, active, ended) SELECT id, game, created, created FROM journal;
INSERT INTO games(id, title, active, ended) SELECT past, 'ten-days', active, active FROM old;
INSERT INTO games(id, title, active, company)
    SELECT playing, 'ten-days', active, (SELECT count(*) > 1 FROM players) FROM old;

-- `kind` is hand, coached or sheet. `worth` says which claims make room for which.
ALTER TABLE claims ADD COLUMN kind TEXT NOT NULL DEFAULT 'hand';
ALTER TABLE claims ADD COLUMN worth TEXT NOT NULL DEFAULT 'usual';
ALTER TABLE claims ADD COLUMN changed TEXT NOT NULL DEFAULT '';
ALTER TABLE claims ADD COLUMN game INTEGER REFERENCES games;
CREATE INDEX claims_by_owner ON claims(owner, kind);
CREATE INDEX claims_by_game ON claims(game, changed);

UPDATE claims SET changed = created, kind = CASE
    WHEN json_type(state, '$.sides') IS NOT NULL THEN 'sheet'
    WHEN json_type(state, '$.coached') IS NOT NULL THEN 'coached'
    ELSE 'hand' END;
UPDATE claims SET worth = 'in play' WHERE kind = 'sheet' AND json_array_length(state, '$.sides') = 0;
UPDATE claims SET state = json_object(
    'hand', json_extract(state, '$.coached[#-1]'),
    'told', json_extract(state, '$.told'),
    'earlier', json((
        SELECT json_group_array(json_object('hand', json(value), 'told', json_extract(state, '$.told')))
        FROM json_each(json_remove(state, '$.coached[#-1]'), '$.coached'))))
WHERE kind = 'coached';
UPDATE claims SET game = (SELECT id FROM journal WHERE claim = claims.id);
INSERT INTO games(id, title, active, ended)
    SELECT playing + claims.rowid, 'death-valley', created, CASE WHEN id IN journal_deleted THEN created END
    FROM claims, old WHERE kind = 'sheet' AND game IS NULL;
UPDATE claims SET game = (
    SELECT CASE
        WHEN kind = 'sheet' THEN playing + claims.rowid
        WHEN claims.id IN journal_deleted THEN past
        WHEN claims.id IN (
            SELECT claim FROM held_answers WHERE game = number
            UNION SELECT claim FROM on_table WHERE game = number) THEN playing
        WHEN created >= last_win AND julianday(active) - julianday(created) < 0.125 THEN playing
        ELSE past END
    FROM old)
WHERE game IS NULL;

INSERT INTO devices SELECT phone, name, '', seen, seen FROM players ORDER BY rowid;
INSERT INTO game_players SELECT playing, phone, name, seen FROM players, old ORDER BY players.rowid;
DROP TABLE players;

-- At most one row. `claim` is in the sample box if `sample` is set, so it is no foreign key.
ALTER TABLE on_table RENAME TO old_on_table;
CREATE TABLE on_table(
    showing TEXT NOT NULL, claim TEXT NOT NULL, sample INTEGER NOT NULL, owner TEXT NOT NULL,
    by_table INTEGER NOT NULL, claimant TEXT, since TEXT NOT NULL, shown TEXT NOT NULL);
INSERT INTO on_table
    SELECT showing, claim, sample, owner, by_table, claimant, strftime('%Y-%m-%dT%H:%M:%f+00:00'), active
    FROM old_on_table, old WHERE game = number;
DROP TABLE old_on_table;

-- Answers about a hidden hand. `facts` is JSON: pairs of a fact's id and value. With a `step`, its player was
-- alone and it is in force, to be taken back if company comes. `shared` is set once its player has made it public.
ALTER TABLE held_answers RENAME TO old_held_answers;
CREATE TABLE held_answers(
    id TEXT PRIMARY KEY, phone TEXT NOT NULL, question TEXT NOT NULL, game INTEGER NOT NULL REFERENCES games,
    claim TEXT NOT NULL, facts TEXT NOT NULL, overrules INTEGER NOT NULL, given TEXT NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0, refused_by TEXT, step INTEGER REFERENCES steps ON DELETE SET NULL);
CREATE INDEX held_answers_by_step ON held_answers(step);
CREATE INDEX held_answers_by_game ON held_answers(game);
INSERT INTO held_answers(id, phone, question, game, claim, facts, overrules, given, shared)
    SELECT id, phone, question, iif(game = number, playing, past), claim, facts, overrules,
        strftime('%Y-%m-%dT%H:%M:%f+00:00'), game != number
    FROM old_held_answers, old ORDER BY old_held_answers.rowid;
DROP TABLE old_held_answers;

-- An example from a hand is its owner's secret until this time, which is far off if they had company.
ALTER TABLE examples ADD COLUMN secret_until TEXT;
UPDATE examples SET secret_until = '9999' WHERE game = (SELECT number FROM old);
UPDATE examples SET game = (SELECT iif(game = number, playing, past) FROM old) WHERE game IS NOT NULL;
CREATE INDEX examples_in_secret ON examples(secret_until) WHERE secret_until IS NOT NULL;

DELETE FROM settings WHERE key = 'game_active';
INSERT OR REPLACE INTO settings SELECT 'game', playing FROM old;
DROP TABLE old;
