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
    link VARCHAR,
    authors VARCHAR,  -- JSON
    arxiv VARCHAR,
    doi_key VARCHAR,  -- the DOI after any correction, in lower case
    corrected VARCHAR,  -- JSON: the fields that curators have set, as their revisions leave them
    year INTEGER,
    licence_given BOOLEAN  -- by the user, so no source replaces it
);
CREATE INDEX ix_paper_doi_key ON paper (doi_key);

-- Curation: append-only. Each holds a paper's corrected fields before and after, as JSON.
CREATE TABLE paper_revision (
    uuid VARCHAR NOT NULL PRIMARY KEY,
    paper VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    made_at VARCHAR NOT NULL,
    batch VARCHAR NOT NULL,
    "before" VARCHAR NOT NULL,
    "after" VARCHAR NOT NULL
);
CREATE INDEX ix_paper_revision_paper ON paper_revision (paper);
CREATE INDEX ix_paper_revision_batch ON paper_revision (batch);

-- Source: every imported file that holds a whole paper. Its bytes never change.
CREATE TABLE document (
    id INTEGER NOT NULL PRIMARY KEY,
    kind VARCHAR NOT NULL,  -- of source
    sha256 BLOB NOT NULL UNIQUE,
    name VARCHAR NOT NULL UNIQUE,
    paper VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,  -- a hash of its folder and its stem
    style VARCHAR NOT NULL,  -- what its source needs to read one page again
    sections VARCHAR NOT NULL,  -- JSON: for each table's label, the heading over its first mention
    packed BLOB NOT NULL  -- the file's own bytes, as a Zstandard frame
);
CREATE INDEX ix_document_paper ON document (paper);
CREATE INDEX ix_document_origin ON document (origin);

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
    kind VARCHAR NOT NULL,  -- of the source that it is read from. A document of another kind gives only its picture
    document_id INTEGER REFERENCES document (id),
    document_page INTEGER,
    may_cite BOOLEAN  -- a table. Null where that takes a look at the source
);
CREATE INDEX ix_page_document_id ON page (document_id);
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
    tokens BLOB,  -- of a PDF's page, so that the screen need not wait for PDFium
    own VARCHAR  -- JSON: the reading before it was compared with a twin, where that changed it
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
    missing_tables INTEGER NOT NULL DEFAULT 0,  -- that the paper names, and that are most likely on this page
    verified BOOLEAN NOT NULL DEFAULT 0,  -- a witness has confirmed each of its tables
    by_model BOOLEAN NOT NULL DEFAULT 0,  -- for some of them, that is the second reader
    continued BOOLEAN NOT NULL DEFAULT 0  -- its first table carries on from the page before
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

-- What a second reader saw on a page.
CREATE TABLE sighting (
    page_id INTEGER NOT NULL REFERENCES page (id),
    model VARCHAR NOT NULL,
    seen VARCHAR NOT NULL,  -- JSON: boxes of tables, rows and columns
    is_latest BOOLEAN NOT NULL,  -- of the page's models
    is_shown BOOLEAN NOT NULL,  -- the page's proposal has been judged by it
    PRIMARY KEY (page_id, model)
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
