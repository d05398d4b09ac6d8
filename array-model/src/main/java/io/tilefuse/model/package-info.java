/** The words that every module shares: domains, cell types, null sets, tiles, layouts and errors. */
package io.tilefuse.model;
