-- Whether the answer is what a photo of the board proposed.
ALTER TABLE held_answers ADD COLUMN from_photo INTEGER NOT NULL DEFAULT 0;

-- One row at most: the photo that the board's picture was cut from, for the device that took it.
-- `corners` is JSON: the picture's, in fractions of the photo.
CREATE TABLE board_original(owner TEXT NOT NULL, corners TEXT NOT NULL, jpeg BLOB NOT NULL);

-- The first release's survey was right too seldom for its proposals to start ticked, so it is made anew.
UPDATE board_picture SET seen = '{}';
