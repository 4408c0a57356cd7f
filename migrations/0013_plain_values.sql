-- +goose Up

-- A draft's values that are the same in every language, as "translations" has the others.
-- One table for all kinds lets a kind or a field be added with no migration.
CREATE TABLE plain_values (
    item_id TEXT NOT NULL REFERENCES items,
    entry INTEGER REFERENCES entries ON DELETE CASCADE,
    field TEXT NOT NULL,
    value TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX plain_values_by_item ON plain_values (item_id, ifnull(entry, 0), field);
CREATE INDEX plain_values_by_entry ON plain_values (entry);

INSERT INTO plain_values
SELECT item_id, NULL, 'name', name FROM company
UNION ALL SELECT item_id, NULL, 'legalName', legal_name FROM company
UNION ALL SELECT item_id, NULL, 'email', email FROM company
UNION ALL SELECT item_id, NULL, 'address.streetAddress', street_address FROM company_address
UNION ALL SELECT item_id, NULL, 'address.postalCode', postal_code FROM company_address
UNION ALL SELECT item_id, NULL, 'address.addressLocality', address_locality FROM company_address
UNION ALL SELECT item_id, NULL, 'address.addressCountry', address_country FROM company_address
UNION ALL SELECT item_id, NULL, 'identifiers.taxID', tax_id FROM company_identifiers
UNION ALL SELECT item_id, NULL, 'identifiers.vatID', vat_id FROM company_identifiers
UNION ALL SELECT item_id, NULL, 'identifiers.regon', regon FROM company_identifiers
UNION ALL SELECT item_id, NULL, 'identifiers.krs', krs FROM company_identifiers
UNION ALL SELECT item_id, NULL, 'identifiers.shareCapital', share_capital FROM company_identifiers
UNION ALL SELECT item_id, NULL, 'email', email FROM contact
UNION ALL SELECT item_id, NULL, 'responseTimeBusinessDays', response_time_business_days FROM contact
UNION ALL SELECT item_id, NULL, 'address.streetAddress', street_address FROM contact_address
UNION ALL SELECT item_id, NULL, 'address.postalCode', postal_code FROM contact_address
UNION ALL SELECT item_id, NULL, 'address.addressLocality', address_locality FROM contact_address
UNION ALL SELECT item_id, NULL, 'address.addressCountry', address_country FROM contact_address
UNION ALL SELECT item_id, NULL, 'id', id FROM services
UNION ALL SELECT item_id, NULL, 'category', category FROM services
UNION ALL SELECT item_id, NULL, 'hidden', hidden FROM services
UNION ALL SELECT item_id, NULL, 'id', id FROM pages
UNION ALL SELECT item_id, NULL, 'hidden', hidden FROM pages
UNION ALL SELECT item_id, NULL, 'name', name FROM images
UNION ALL SELECT item_id, NULL, 'type', type FROM images
UNION ALL SELECT item_id, NULL, 'formerNames', former_names FROM images
UNION ALL SELECT item_id, NULL, 'logo', logo FROM settings
UNION ALL SELECT item_id, NULL, 'favicon', favicon FROM settings
UNION ALL SELECT item_id, NULL, 'accentColor', accent_color FROM settings
UNION ALL SELECT item_id, NULL, 'contactFormUrl', contact_form_url FROM settings
UNION ALL SELECT item_id, NULL, 'securityContact', security_contact FROM settings
UNION ALL SELECT item_id, NULL, 'timeZone', time_zone FROM settings
UNION ALL SELECT item_id, NULL, 'metering.enforced', enforced FROM settings_metering
UNION ALL SELECT item_id, NULL, 'metering.requestsPerHour', requests_per_hour FROM settings_metering
UNION ALL SELECT item_id, NULL, 'contentSignals.search', search FROM settings_content_signals
UNION ALL SELECT item_id, NULL, 'contentSignals.aiInput', ai_input FROM settings_content_signals
UNION ALL SELECT item_id, NULL, 'contentSignals.aiTrain', ai_train FROM settings_content_signals
UNION ALL SELECT item_id, NULL, 'current', "current" FROM versions;

WITH listed (entry, field, value) AS (
    SELECT entry, 'name', name FROM company_founders
    UNION ALL SELECT entry, 'sameAs', same_as FROM company_founders
    UNION ALL SELECT entry, 'type', type FROM contact_channels
    UNION ALL SELECT entry, 'value', value FROM contact_channels
    UNION ALL SELECT entry, 'hash', hash FROM image_files
    UNION ALL SELECT entry, 'width', width FROM image_files
    UNION ALL SELECT entry, 'height', height FROM image_files
    UNION ALL SELECT entry, 'from', "from" FROM redirects_list
    UNION ALL SELECT entry, 'to', "to" FROM redirects_list
    UNION ALL SELECT entry, 'name', name FROM versions_list
    UNION ALL SELECT entry, 'sunset', sunset FROM versions_list
    UNION ALL SELECT entry, '', value FROM company_same_as
    UNION ALL SELECT entry, '', value FROM company_languages
    UNION ALL SELECT entry, '', value FROM company_area_served
    UNION ALL SELECT entry, '', value FROM contact_languages
    UNION ALL SELECT entry, '', value FROM service_standards
    UNION ALL SELECT entry, '', value FROM navigation_menu
    UNION ALL SELECT entry, '', value FROM navigation_footer
    UNION ALL SELECT entry, '', value FROM navigation_services
    UNION ALL SELECT entry, '', value FROM navigation_pages
    UNION ALL SELECT entry, '', value FROM settings_blocked_crawlers
    UNION ALL SELECT entry, '', value FROM settings_extra_crawlers
)
INSERT INTO plain_values SELECT item_id, entry, field, value FROM listed JOIN entries ON entries.id = entry;

DELETE FROM plain_values WHERE value = '';

DROP TABLE company;
DROP TABLE company_address;
DROP TABLE company_identifiers;
DROP TABLE contact;
DROP TABLE contact_address;
DROP TABLE services;
DROP TABLE pages;
DROP TABLE images;
DROP TABLE settings;
DROP TABLE settings_metering;
DROP TABLE settings_content_signals;
DROP TABLE versions;
DROP TABLE company_founders;
DROP TABLE contact_channels;
DROP TABLE image_files;
DROP TABLE redirects_list;
DROP TABLE versions_list;
DROP TABLE company_same_as;
DROP TABLE company_languages;
DROP TABLE company_area_served;
DROP TABLE contact_languages;
DROP TABLE service_standards;
DROP TABLE navigation_menu;
DROP TABLE navigation_footer;
DROP TABLE navigation_services;
DROP TABLE navigation_pages;
DROP TABLE settings_blocked_crawlers;
DROP TABLE settings_extra_crawlers;
