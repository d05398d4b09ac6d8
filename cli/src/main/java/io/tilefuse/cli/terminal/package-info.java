/**
 * What every command has of its process: the standard streams, a line of progress, the signal to stop, and the way to
 * fail with a message and an exit code.
 */
package io.tilefuse.cli.terminal;
