/** What the catalog and the trees of boxes share: the root of a tree, its entries and their stored form. */
package io.tilefuse.storage.entry;
