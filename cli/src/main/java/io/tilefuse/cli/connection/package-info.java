/**
 * What runs, and where. Options come in, and a request and a {@link io.tilefuse.cli.connection.TargetDatabase} go out, which is a
 * database in this process or a server. Commands cannot tell the two apart.
 */
package io.tilefuse.cli.connection;
