/** What a server and its clients must agree on: the names in requests and answers, and how a local server is found. */
package io.tilefuse.protocol;
