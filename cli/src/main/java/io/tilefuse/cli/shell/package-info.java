/**
 * The parts of the shell that know nothing of a database: cutting a script into statements, editing a line, and
 * drawing arrays and pictures as text. JLine's types stay here.
 */
package io.tilefuse.cli.shell;
