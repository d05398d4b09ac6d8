/**
 * Tests that are written in rasql. Query files and the examples of the docs come in, and each of their statements
 * becomes a test that runs in every {@link io.tilefuse.engine.queries.Variant}. {@link
 * io.tilefuse.engine.queries.QueryFile} describes the files.
 */
package io.tilefuse.engine.queries;
