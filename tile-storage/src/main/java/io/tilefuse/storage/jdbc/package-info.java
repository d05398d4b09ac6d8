/**
 * The base DBMS. Catalogs and the bytes of tiles and pages come in and go out; JDBC's types do not. All that is
 * particular to H2 is behind {@code Backend}, and the rest is standard SQL.
 */
package io.tilefuse.storage.jdbc;
