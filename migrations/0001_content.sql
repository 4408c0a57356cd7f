-- +goose Up

-- "IMPR", which tells an Imprint backup from any other SQLite file.
PRAGMA application_id = 0x494d5052;

-- Times are Unix milliseconds throughout.

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    item_id TEXT NOT NULL,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    digest TEXT NOT NULL,
    document TEXT NOT NULL
) STRICT;
CREATE INDEX revisions_by_item ON revisions (item_id, id);

-- +goose StatementBegin
CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions
BEGIN SELECT RAISE(ABORT, 'revisions are append-only'); END;
CREATE TRIGGER revisions_stay BEFORE DELETE ON revisions
BEGIN SELECT RAISE(ABORT, 'revisions are append-only'); END;
-- +goose StatementEnd

CREATE TABLE items (
    id TEXT PRIMARY KEY,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    deleted INTEGER NOT NULL,
    live_revision_id INTEGER REFERENCES revisions,
    -- Set when a rollback undid the item, until it is edited or published again.
    held INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- The bytes of every size of every image, by SHA-256. Revisions refer to them, so they stay.
CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    author TEXT NOT NULL,
    imported_at INTEGER NOT NULL,
    changes TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What belongs to this installation and to no item: its site id, hosting and keys.
CREATE TABLE options (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- The drafts. Every value is text and nothing is unique, because a draft may be wrong.
-- db/layout.go derives these names from the field descriptions.

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    item_id TEXT NOT NULL REFERENCES items,
    list TEXT NOT NULL,
    entry_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    UNIQUE (item_id, list, entry_id)
) STRICT;

CREATE TABLE translations (
    item_id TEXT NOT NULL REFERENCES items,
    entry INTEGER REFERENCES entries ON DELETE CASCADE,
    field TEXT NOT NULL,
    language TEXT NOT NULL,
    text TEXT NOT NULL,
    -- While the text is stale: what the other language said when the two last agreed.
    stale_against TEXT
) STRICT;
CREATE UNIQUE INDEX translations_by_item ON translations (item_id, ifnull(entry, 0), field, language);
CREATE INDEX translations_by_entry ON translations (entry);

CREATE TABLE company (
    item_id TEXT PRIMARY KEY REFERENCES items,
    name TEXT NOT NULL,
    legal_name TEXT NOT NULL,
    email TEXT NOT NULL
) STRICT;

CREATE TABLE company_address (
    item_id TEXT PRIMARY KEY REFERENCES items,
    street_address TEXT NOT NULL,
    postal_code TEXT NOT NULL,
    address_locality TEXT NOT NULL,
    address_country TEXT NOT NULL
) STRICT;

CREATE TABLE company_identifiers (
    item_id TEXT PRIMARY KEY REFERENCES items,
    tax_id TEXT NOT NULL,
    vat_id TEXT NOT NULL,
    regon TEXT NOT NULL,
    krs TEXT NOT NULL,
    share_capital TEXT NOT NULL
) STRICT;

CREATE TABLE company_founders (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    name TEXT NOT NULL,
    same_as TEXT NOT NULL
) STRICT;

CREATE TABLE company_same_as (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE company_languages (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE company_area_served (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE contact (
    item_id TEXT PRIMARY KEY REFERENCES items,
    email TEXT NOT NULL,
    response_time_business_days TEXT NOT NULL
) STRICT;

CREATE TABLE contact_address (
    item_id TEXT PRIMARY KEY REFERENCES items,
    street_address TEXT NOT NULL,
    postal_code TEXT NOT NULL,
    address_locality TEXT NOT NULL,
    address_country TEXT NOT NULL
) STRICT;

CREATE TABLE contact_languages (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE contact_channels (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    type TEXT NOT NULL,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE services (
    item_id TEXT PRIMARY KEY REFERENCES items,
    id TEXT NOT NULL,
    category TEXT NOT NULL,
    hidden TEXT NOT NULL
) STRICT;

CREATE TABLE service_standards (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE pages (
    item_id TEXT PRIMARY KEY REFERENCES items,
    id TEXT NOT NULL,
    hidden TEXT NOT NULL
) STRICT;

CREATE TABLE images (
    item_id TEXT PRIMARY KEY REFERENCES items,
    name TEXT NOT NULL,
    type TEXT NOT NULL
) STRICT;

CREATE TABLE image_files (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    hash TEXT NOT NULL,
    width TEXT NOT NULL,
    height TEXT NOT NULL
) STRICT;

CREATE TABLE navigation_menu (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE navigation_footer (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE navigation_services (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE navigation_pages (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE redirects_list (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    "from" TEXT NOT NULL,
    "to" TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    item_id TEXT PRIMARY KEY REFERENCES items,
    logo TEXT NOT NULL,
    favicon TEXT NOT NULL,
    accent_color TEXT NOT NULL,
    contact_form_url TEXT NOT NULL,
    security_contact TEXT NOT NULL,
    time_zone TEXT NOT NULL
) STRICT;

CREATE TABLE settings_metering (
    item_id TEXT PRIMARY KEY REFERENCES items,
    enforced TEXT NOT NULL,
    requests_per_hour TEXT NOT NULL
) STRICT;

CREATE TABLE settings_content_signals (
    item_id TEXT PRIMARY KEY REFERENCES items,
    search TEXT NOT NULL,
    ai_input TEXT NOT NULL,
    ai_train TEXT NOT NULL
) STRICT;

CREATE TABLE settings_blocked_crawlers (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE settings_extra_crawlers (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE versions (
    item_id TEXT PRIMARY KEY REFERENCES items,
    "current" TEXT NOT NULL
) STRICT;

CREATE TABLE versions_list (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    name TEXT NOT NULL,
    sunset TEXT NOT NULL
) STRICT;
