/**
 * Takes a URL and gives a server's replies and a bucket's listings. Policy, redirects, signing, time-outs and retries
 * end here, and so do credentials: no text that leaves this package has any.
 */
package io.tilefuse.remote;
