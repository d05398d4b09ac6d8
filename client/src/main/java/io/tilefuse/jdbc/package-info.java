/**
 * The JDBC driver: {@code java.sql} calls go in, and come out as requests to an {@link io.tilefuse.api.Session}, embedded
 * or remote. Each class here holds only the methods that do work; {@link io.tilefuse.jdbc.plumbing.Facade} makes it the
 * whole interface.
 */
package io.tilefuse.jdbc;
