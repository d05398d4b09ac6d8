/**
 * The CF conventions, for any container of named variables with attributes. A container's groups come in and datasets
 * with coordinates go out; for writing, an array's metadata comes in and the variables of a file go out.
 */
package io.tilefuse.formats.cf;
