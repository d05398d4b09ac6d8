/**
 * {@code rasql demo}, and the statements that it runs.
 */
package io.tilefuse.cli.demo;
