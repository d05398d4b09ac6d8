/**
 * What one version of the database holds: types, collections and the entries of arrays. A statement's step comes in,
 * and a new immutable catalog or a numbered error goes out. Nothing here reads or writes storage.
 */
package io.tilefuse.storage.catalog;
