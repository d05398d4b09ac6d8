/** JPEG files, and the JPEG streams inside a TIFF. The JDK's codec does the coding; colours and framing are ours. */
package io.tilefuse.formats.jpeg;
