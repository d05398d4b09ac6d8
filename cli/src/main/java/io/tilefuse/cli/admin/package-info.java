/**
 * The commands that look after a database: its soundness, backups, free space, stores and users.
 */
package io.tilefuse.cli.admin;
