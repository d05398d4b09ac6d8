/**
 * A database behind a server, reached over HTTP. Requests go in as {@link io.tilefuse.api.Request}, and results come out
 * as they do from the engine, but streamed. Start at {@link io.tilefuse.client.RemoteDatabase}.
 */
package io.tilefuse.client;
