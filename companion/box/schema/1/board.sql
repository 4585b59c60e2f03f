-- One row at most. `advice` and `seen` are JSON. `seen` is what the picture suggests, and decides nothing.
CREATE TABLE board_picture(
    digest TEXT PRIMARY KEY, width INTEGER NOT NULL, height INTEGER NOT NULL, advice TEXT NOT NULL,
    seen TEXT NOT NULL, jpeg BLOB NOT NULL);

-- `x` and `y` are fractions of the picture's width and height.
CREATE TABLE board_pins(park TEXT PRIMARY KEY, x REAL NOT NULL, y REAL NOT NULL, placed TEXT NOT NULL);

-- Changes made in the map editor. They decide nothing. `value` is JSON, and `step` is what accepted it.
CREATE TABLE board_draft(
    fact TEXT PRIMARY KEY, value TEXT NOT NULL, step INTEGER REFERENCES steps ON DELETE CASCADE);
