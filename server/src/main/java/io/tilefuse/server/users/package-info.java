/**
 * Who may use a server: accounts, their passwords' hashes, and the logins that tell who sent a request.
 */
package io.tilefuse.server.users;
