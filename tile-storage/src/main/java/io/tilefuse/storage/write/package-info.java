/**
 * Making the next version of arrays. Cells come in, and new tiles, index pages and a private catalog go out, which nobody
 * else sees before a commit. Start at {@link io.tilefuse.storage.write.PendingChange}.
 */
package io.tilefuse.storage.write;
