/** A snapshot comes in, and descriptions of its collections go out. No tile is read. */
package io.tilefuse.engine.describe;
