/**
 * The HTTP endpoint: requests come in, and a database's results go out as streams. {@code Routes} lists what is
 * served, and {@code Gate} takes every request along this path.
 *
 * <pre>
 * OriginGuard → Authenticator → Traffic → Form → Endpoint → Reply  → QueryLog, Metrics
 * which page?   which user?     a seat?   body   the work   answer
 * </pre>
 */
package io.tilefuse.server;
