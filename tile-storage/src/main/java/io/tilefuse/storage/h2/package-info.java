/** H2 as the base DBMS: one file in a folder, which one process has at a time, and which survives a full disk. */
package io.tilefuse.storage.h2;
