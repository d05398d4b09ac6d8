/** A server's users: their names, roles and hashed passwords, kept in the database's registry. */
package io.tilefuse.server.users;
