/** Transactions. A statement reads and writes in a {@link io.tilefuse.engine.session.Scope}: its session's, or its own. */
package io.tilefuse.engine.session;
