-- A database of format 1, with every kind of row. Never change it.
PRAGMA application_id = 1195724361;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE buttons (name TEXT PRIMARY KEY, games_unseen INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "buttons" VALUES('ok',1);
CREATE TABLE changes
            (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, summary TEXT NOT NULL,
            details TEXT NOT NULL);
INSERT INTO "changes" VALUES(1,'import','import 1 score','[-1]');
INSERT INTO "changes" VALUES(2,'delete','delete TWO''s 3 in easy','["two"]');
INSERT INTO "changes" VALUES(3,'rename','rename ONE''s 4 in easy to UNO','["ONE", "one"]');
INSERT INTO "changes" VALUES(4,'reset','reset 1 score of easy','["easy"]');
CREATE TABLE days (day TEXT PRIMARY KEY, games INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "days" VALUES('2027-01-31',1);
CREATE TABLE eras (mode TEXT PRIMARY KEY, era INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "eras" VALUES('easy',1);
INSERT INTO "eras" VALUES('hard',0);
CREATE TABLE results (mode TEXT, score INTEGER, games INTEGER NOT NULL,
            PRIMARY KEY (mode, score)) WITHOUT ROWID;
INSERT INTO "results" VALUES('easy',2,1);
CREATE TABLE scores (
            arrival INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            mode TEXT NOT NULL,
            rules TEXT NOT NULL,
            remote INTEGER NOT NULL,
            score INTEGER NOT NULL,
            initials TEXT NOT NULL CHECK (initials GLOB '[A-Z0-9 -][A-Z0-9 -][A-Z0-9 -]'),
            played TEXT CHECK (played IS strftime('%Y-%m-%dT%H:%M:%SZ', played)),
            sequence TEXT NOT NULL CHECK (ltrim(sequence, 'abcdefgh') = ''),
            era INTEGER NOT NULL,
            deleted INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "scores" VALUES(-1,'far','hard','r505e23ee',1,1,'FAR',NULL,'a',0,0);
INSERT INTO "scores" VALUES(1,'one','easy','re0654310',0,4,'UNO','2027-01-31T18:30:05Z','aaaa',0,0);
INSERT INTO "scores" VALUES(2,'two','easy','re0654310',0,3,'TWO','2027-01-31T18:30:05Z','aaa',0,1);
INSERT INTO "scores" VALUES(3,'new','easy','re0654310',0,2,'NEW','2027-01-31T18:30:05Z','aa',1,0);
CREATE TABLE state (lineage TEXT NOT NULL, serial INTEGER NOT NULL, stamp TEXT NOT NULL);
INSERT INTO "state" VALUES('0C6B06F306DE956B',7,'a612d3ee7a35c69c');
CREATE INDEX ranking ON scores
            (mode, era, deleted, rules, remote, score DESC, initials = '---', arrival DESC);
CREATE VIEW live AS SELECT scores.* FROM eras CROSS JOIN scores USING (mode, era)
            WHERE deleted = 0;
COMMIT;
