/** Takes a resource of a web server or of S3, and gives a location whose bytes are fetched as they are needed. */
package io.tilefuse.formats.remote;
