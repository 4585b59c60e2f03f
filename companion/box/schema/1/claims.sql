CREATE TABLE claims(
    id TEXT PRIMARY KEY, owner TEXT NOT NULL, revision INTEGER NOT NULL,
    created TEXT NOT NULL, state TEXT NOT NULL);

CREATE TABLE claim_pictures(
    claim TEXT REFERENCES claims ON DELETE CASCADE, key TEXT, jpeg BLOB NOT NULL,
    PRIMARY KEY(claim, key));
