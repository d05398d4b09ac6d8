/**
 * Work on a whole database: checking every tile and row, and giving free space back.
 */
package io.tilefuse.storage.maintenance;
