{% macro ledger_tables() %}
create schema if not exists raw;

create table if not exists raw.format (version integer not null);

-- The settings that models need, so that plain dbt builds the same marts as jobmart.
create table if not exists raw.setting (
    name varchar not null,
    cluster varchar,
    value varchar not null
);

create table if not exists raw.load (
    load_id integer not null,
    path varchar not null,
    loaded_at timestamptz not null,
    scheduler varchar,
    cluster varchar,  -- The first of the next two that is set, else the scheduler.
    asked_cluster varchar,
    named_clusters varchar,  -- Those that its records name, joined by commas.
    input_timezone varchar,  -- NULL follows the reporting zone.
    lines_read bigint not null,
    lines_loaded bigint not null,
    lines_duplicate bigint not null,
    lines_skipped bigint not null,
    lines_rejected bigint not null,
    file_stamp varchar,  -- Size and times on disk: while they stand, the file is not opened again.
    opening_digest varchar,  -- Of the first line that is no comment: finds earlier loads of this log.
    content_digest varchar not null,
    -- The part that ends in a newline. A later load that begins with it carries on from there.
    whole_digest varchar not null,
    whole_bytes bigint not null,
    whole_lines bigint not null,
    whole_lines_skipped bigint not null,
    continues_load_id integer,  -- This load also brought all that the earlier one did.
    site_file varchar  -- Its kind, if it is one.
);

create table if not exists raw.reject (
    load_id integer not null,
    line_number bigint not null,
    reason varchar not null,
    line varchar not null,
    -- What it takes to read the line again: whether it is a document's record, and the header above it.
    is_json boolean,
    layout varchar
);

-- Loads that were taken back. Their ids are not given out again.
create table if not exists raw.unload (
    load_id integer not null,
    path varchar not null,
    cluster varchar,
    loaded_at timestamptz not null,
    unloaded_at timestamptz not null
);

-- The clusters that have job records.
create table if not exists raw.cluster (scheduler varchar not null, cluster varchar not null);

-- A record names the load that first brought it. Each later load that brought it is here.
create table if not exists raw.repeat (
    load_id integer not null,
    line_number bigint not null,
    record_id bigint not null
);

-- Last lines that had no newline, and so may have been cut short.
create table if not exists raw.cut_line (
    load_id integer not null,
    line_number bigint not null,
    line varchar not null,
    job_number bigint,
    record_id bigint,  -- NULL if the line did not parse.
    replaced_by_record_id bigint
);

-- How far each fetch got, by the server's own clock.
create table if not exists raw.fetch (
    cluster varchar not null,
    scheduler varchar not null,
    fetched_at timestamptz not null,
    watermark timestamptz,
    highest_job_number bigint
);

-- The key of the pseudonyms. It is made when they are first asked for, and never published.
create table if not exists raw.secret (pseudonym_key varchar not null);

-- What was last published where.
create table if not exists raw.publication (
    path varchar not null,
    is_pseudonymized boolean not null,
    state varchar not null  -- Digest of the marts' state and of the settings that shape the copy.
);

-- The jobs whose records were added or removed. Incremental models follow this log.
create table if not exists raw.change (
    change_id integer not null,
    scheduler varchar,  -- NULL, like the rest, for new settings, site files and statements.
    cluster varchar,
    job_number bigint,
    records integer  -- Sizes the slices of a build. A record with very many hosts counts as several.
);
{% endmacro %}
