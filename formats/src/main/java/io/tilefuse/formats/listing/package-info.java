/** Takes the files, folders, globs and URLs that a user typed, and gives the locations that they stand for. */
package io.tilefuse.formats.listing;
