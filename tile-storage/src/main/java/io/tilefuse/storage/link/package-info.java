/** The index of a linked array: which files fill which of its boxes. What is said of a file is the engine's business. */
@NullMarked
package io.tilefuse.storage.link;

import org.jspecify.annotations.NullMarked;
