/**
 * The shell. {@link io.tilefuse.cli.shell.KeyboardInput} takes statements and backslash commands from a keyboard and
 * {@link io.tilefuse.cli.shell.BatchInput} from a pipe, {@code Shell} runs them, and arrays and pictures are drawn as text.
 * JLine's types stay here.
 */
package io.tilefuse.cli.shell;
