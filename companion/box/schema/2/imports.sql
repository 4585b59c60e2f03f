-- What an imported box added, so that undoing its step takes that out too. `kind` is an `imported.Kind`.
CREATE TABLE imported(
    step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE, kind TEXT NOT NULL, key NOT NULL,
    PRIMARY KEY(step, kind, key)) WITHOUT ROWID;

-- A deck stays once the owner has taught it something of their own.
CREATE TRIGGER import_undone AFTER UPDATE OF undone ON steps
WHEN new.undone AND EXISTS (SELECT 1 FROM imported WHERE step = new.id) BEGIN
    DELETE FROM examples WHERE id IN (SELECT key FROM imported WHERE step = new.id AND kind = 'example');
    DELETE FROM namers WHERE id IN (SELECT key FROM imported WHERE step = new.id AND kind = 'namer');
    DELETE FROM decks WHERE deck IN (SELECT key FROM imported WHERE step = new.id AND kind = 'deck')
        AND deck NOT IN (SELECT deck FROM examples UNION SELECT deck FROM lessons UNION SELECT deck FROM namers);
    DELETE FROM board_picture WHERE digest IN (SELECT key FROM imported WHERE step = new.id AND kind = 'board');
    DELETE FROM board_pins WHERE NOT EXISTS (SELECT 1 FROM board_picture);
    DELETE FROM imported WHERE step = new.id;
    UPDATE settings SET value = lower(hex(randomblob(8))) WHERE key IN ('teaching_revision', 'picture_revision');
END;

-- Store 1 took a map's marks for "not known yet" as colours, and they decided flights.
UPDATE answers SET value = 'null'
WHERE fact LIKE 'colour:%' AND step IN (SELECT id FROM steps WHERE label LIKE 'Imported %')
    AND (value LIKE '%?%' OR json_extract(value, '$') IN (
        'tbd', 'tba', 'tbc', 't.b.d', 'todo', 'to do', 'n.a', 'unk', 'not known', 'unsure', 'not sure',
        'don''t know', 'dont know', 'dunno', 'idk', 'no idea', 'missing', 'blank', 'empty', 'nil', 'pending',
        'check', 'to check', 'later', 'undefined', '#ref!', '#value!'));
