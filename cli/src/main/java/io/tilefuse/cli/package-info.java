/**
 * The {@code rasql} command: arguments come in; rasdaman's output lines, files and an exit code go out.
 *
 * <p>{@link io.tilefuse.cli.Main} picks one of the {@code Commands}. Those that query, import and describe are here.
 * Each opens a {@link io.tilefuse.cli.connection.TargetDatabase}, and prints in the same way for a folder as for a server.
 */
package io.tilefuse.cli;
