/** Cells to text and back: CSV, JSON, scalars and rows for people, which differ only in their punctuation. */
package io.tilefuse.formats.text;
