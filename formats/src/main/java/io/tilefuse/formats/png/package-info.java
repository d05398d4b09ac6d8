/** PNG files to cells and back, a row at a time. */
package io.tilefuse.formats.png;
