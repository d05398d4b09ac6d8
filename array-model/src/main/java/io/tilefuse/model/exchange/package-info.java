/** What the optimizer and the file formats tell each other about an array, since neither module knows the other. */
package io.tilefuse.model.exchange;
