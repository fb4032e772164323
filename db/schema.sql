-- A tbcap project. New files are made from this script, and older ones are migrated to match it.

PRAGMA application_id = 1952605040;

CREATE TABLE alembic_version (
    version_num VARCHAR(32) NOT NULL PRIMARY KEY
);
INSERT INTO alembic_version VALUES ('0003');

CREATE TABLE paper (
    id VARCHAR NOT NULL PRIMARY KEY,  -- an arXiv id, or else the stem of its file
    title VARCHAR,
    doi VARCHAR,
    licence VARCHAR,
    link VARCHAR
);

-- Source: every imported PDF, never changed.
CREATE TABLE pdf (
    id INTEGER NOT NULL PRIMARY KEY,
    sha256 BLOB NOT NULL UNIQUE,
    name VARCHAR NOT NULL UNIQUE,
    paper VARCHAR NOT NULL,
    style VARCHAR NOT NULL,  -- JSON: what is the same on all of its pages
    packed BLOB NOT NULL  -- the file's own bytes, as a Zstandard frame
);
CREATE INDEX ix_pdf_paper ON pdf (paper);

-- Source: every imported page, never changed.
CREATE TABLE page (
    id INTEGER NOT NULL PRIMARY KEY,
    name VARCHAR NOT NULL UNIQUE,
    paper VARCHAR,
    number INTEGER,
    sha256 BLOB NOT NULL,
    crc32 INTEGER NOT NULL,
    size INTEGER NOT NULL,
    reader_version INTEGER,  -- null for imported records, which have no source
    context BOOLEAN NOT NULL,  -- came along with a sample, and stays out of the queue
    pdf_id INTEGER REFERENCES pdf (id),
    pdf_page INTEGER,
    reads_pdf BOOLEAN,  -- else an attached PDF gives only the picture
    may_cite BOOLEAN  -- a table. Null where that takes a look at the source
);
CREATE INDEX ix_page_pdf_id ON page (pdf_id);
CREATE INDEX ix_page_paper ON page (paper);

CREATE TABLE source (
    page_id INTEGER NOT NULL PRIMARY KEY REFERENCES page (id),
    packed BLOB NOT NULL  -- the file's own bytes, as a Zstandard frame
);

-- Proposal: what the reader made of a source.
CREATE TABLE proposal (
    page_id INTEGER NOT NULL PRIMARY KEY REFERENCES page (id),
    reader_version INTEGER NOT NULL,
    reading VARCHAR NOT NULL,  -- JSON
    tokens BLOB  -- of a PDF's page, so that the screen need not wait for PDFium
);

-- Curation: append-only. A page's heads are the revisions that are no revision's parent.
CREATE TABLE revision (
    id INTEGER NOT NULL PRIMARY KEY,
    uuid VARCHAR NOT NULL UNIQUE,
    page_id INTEGER NOT NULL REFERENCES page (id),
    parents VARCHAR NOT NULL,  -- UUIDs with spaces between
    author VARCHAR NOT NULL,
    made_at VARCHAR NOT NULL,
    batch VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    state VARCHAR NOT NULL  -- the page's whole state, as versioned JSON
);
CREATE INDEX ix_revision_page_id ON revision (page_id);
CREATE INDEX ix_revision_batch ON revision (batch);
CREATE INDEX ix_revision_kind ON revision (kind);

-- Each curator's undo stack.
CREATE TABLE step (
    id INTEGER NOT NULL PRIMARY KEY,
    curator VARCHAR NOT NULL,
    batch VARCHAR NOT NULL UNIQUE,
    kind VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    made_at VARCHAR NOT NULL,
    undone BOOLEAN NOT NULL
);
CREATE INDEX ix_step_stack ON step (curator, undone, id);

-- Derived from the above, in the transaction that changes it.
CREATE TABLE queue (
    page_id INTEGER NOT NULL PRIMARY KEY REFERENCES page (id),
    name VARCHAR NOT NULL,
    paper VARCHAR NOT NULL,
    sort_key VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    by_rule BOOLEAN NOT NULL,
    tables INTEGER NOT NULL,
    kept_tables INTEGER NOT NULL,
    task_tables INTEGER NOT NULL,
    caption_sentences INTEGER NOT NULL,
    one_column BOOLEAN,
    single_table BOOLEAN,
    three_sentences BOOLEAN,
    sure BOOLEAN NOT NULL,
    touched BOOLEAN NOT NULL,
    flagged BOOLEAN NOT NULL,
    suspect BOOLEAN NOT NULL,
    audit VARCHAR,
    trust FLOAT,  -- the chance that the page is right, in spite of its doubts
    missing_tables INTEGER NOT NULL DEFAULT 0  -- that the paper names, and that are most likely on this page
);
CREATE INDEX ix_queue_paper ON queue (paper);
CREATE INDEX ix_queue_audit ON queue (audit);
CREATE INDEX ix_queue_paper_order ON queue (sort_key);
CREATE INDEX ix_queue_doubts_order ON queue (sure, trust, sort_key);
CREATE INDEX ix_queue_tally ON queue (status, tables, kept_tables, missing_tables);

-- The rowid is the page's id.
CREATE VIRTUAL TABLE search USING fts5(captions, cells, body);

CREATE TABLE opinion (
    page_id INTEGER NOT NULL REFERENCES page (id),
    curator VARCHAR NOT NULL,
    opinion VARCHAR NOT NULL,  -- JSON
    PRIMARY KEY (page_id, curator)
);

-- Generated captions, and the cache of model output.
CREATE TABLE draft (
    uuid VARCHAR NOT NULL PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES page (id),
    table_id INTEGER NOT NULL,
    made_at VARCHAR NOT NULL,
    basis VARCHAR NOT NULL,  -- hashes of what it was made from, to tell when it is stale
    generated VARCHAR NOT NULL  -- JSON
);
CREATE INDEX ix_draft_page_id ON draft (page_id);

CREATE TABLE output (
    "key" VARCHAR NOT NULL PRIMARY KEY,
    text VARCHAR NOT NULL
);

CREATE TABLE setting (
    curator VARCHAR NOT NULL,
    "key" VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    PRIMARY KEY (curator, "key")
);
