/** Where bytes lie: in files, folders and zip archives. Readers reach them only through this package. */
package io.tilefuse.formats.files;
