/**
 * The base DBMS, in standard SQL. Catalogs and the bytes of tiles and pages come in and go out. What is particular to
 * H2 or to PostgreSQL is behind {@code Backend}, {@code Stores} and {@code Peers}.
 */
package io.tilefuse.storage.jdbc;
