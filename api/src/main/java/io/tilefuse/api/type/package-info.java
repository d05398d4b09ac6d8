/** The types of cells. A program knows them by their names, so these classes are not part of the public API. */
package io.tilefuse.api.type;
