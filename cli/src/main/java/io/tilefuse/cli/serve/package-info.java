/**
 * {@code rasql serve}: options come in, and the settings of a database and of its server go out.
 */
package io.tilefuse.cli.serve;
