/**
 * The {@code rasql} command: arguments come in; rasdaman's output lines, files and an exit code go out.
 *
 * <p>{@link io.tilefuse.cli.QueryCommand} sends a statement through a {@link io.tilefuse.cli.Connection}, to a folder
 * or to a server, and prints the result in the same way for both. The other commands are its subcommands.
 */
package io.tilefuse.cli;
