/** Plans, and what was measured while they ran, in; the text of {@code explain} out. */
package io.tilefuse.engine.explain;
