/** What the engine reads and writes through: snapshots, their collections and arrays, and changes. */
package io.tilefuse.storage.contract;
