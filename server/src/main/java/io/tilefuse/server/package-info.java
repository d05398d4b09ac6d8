/**
 * The HTTP endpoint: requests come in, and a database's results go out as streams.
 *
 * <pre>
 * request → OriginGuard → Form → QueryEndpoint → Database → ResultWriter → Reply
 * </pre>
 */
package io.tilefuse.server;
