/**
 * Tables as people and spreadsheets save them. Text comes in, and an array of rows and columns goes out, with the
 * header and the labels of the rows as coordinates. Nothing is guessed: what could be read in two ways is refused.
 */
package io.tilefuse.formats.table;
