/**
 * Shared views: messages from browsers in, the same messages out to the others, in one order. The server keeps a
 * view's fields and never acts on them. Each browser asks for the data itself, with its own user's rights.
 */
package io.tilefuse.server.sharing;
