/**
 * Results and descriptions come in. Text for standard output, and files, go out.
 */
package io.tilefuse.cli.output;
