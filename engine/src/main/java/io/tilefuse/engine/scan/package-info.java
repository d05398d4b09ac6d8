/** The states of scans, and how they move along an axis. It knows nothing of tiles or tasks. */
package io.tilefuse.engine.scan;
