/**
 * In come the tiles that the viewers of a shared view want. Each is computed once, by a viewer's browser or by the server,
 * and goes out to all who want it. {@link io.tilefuse.server.dealing.Workshops} is the way in.
 */
package io.tilefuse.server.dealing;
