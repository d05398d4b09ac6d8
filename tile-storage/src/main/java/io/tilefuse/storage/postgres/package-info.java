/**
 * PostgreSQL as the base DBMS: a catalog that any number of processes share, and tiles in any number of stores. The
 * processes know of each other only through the catalog's tables.
 */
package io.tilefuse.storage.postgres;
