package io.tilefuse.server.users;

import io.tilefuse.engine.Database;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;

/**
 * The users of a database. Reading them is cheap, so a server asks anew for each request, and a change holds
 * at once. A mistake is an {@link IllegalArgumentException} with a message fit for users.
 */
public final class Users {
    private static final String PREFIX = "user/";

    private final Database database;

    public Users(Database database) {
        this.database = database;
    }

    public boolean isEmpty() {
        return entries().isEmpty();
    }

    public Optional<Account> find(String name) {
        return Optional.ofNullable(registry().get(PREFIX + name)).map(entry -> account(name, entry));
    }

    /** A line for each user, in the order of their names: the name, a tab and the role. */
    public String listing() {
        return entries().entrySet().stream()
                .map(entry -> account(entry.getKey().substring(PREFIX.length()), entry.getValue()))
                .map(account -> account.name() + "\t" + account.role() + "\n")
                .collect(Collectors.joining());
    }

    /** With {@code replace}, a user of that name may exist, and gets the new role and password. */
    public synchronized void add(Account account, boolean replace) {
        if (!replace && find(account.name()).isPresent()) {
            throw new IllegalArgumentException("there is a user " + account.name()
                    + " already. To change the password and the role, use --replace.");
        }
        database.administration()
                .register(
                        PREFIX + account.name(),
                        Optional.of(account.role() + " " + account.password().format()));
    }

    public synchronized void remove(String name) {
        if (find(name).isEmpty()) {
            throw new IllegalArgumentException("there is no user " + name);
        }
        database.administration().register(PREFIX + name, Optional.empty());
    }

    private SortedMap<String, String> entries() {
        return registry().subMap(PREFIX, PREFIX + Character.MAX_VALUE);
    }

    private SortedMap<String, String> registry() {
        return database.hasStore() ? database.administration().registry() : Collections.emptySortedMap();
    }

    private static Account account(String name, String entry) {
        String[] fields = entry.split(" ", 2);
        return new Account(name, Role.named(fields[0]), PasswordHash.parse(fields[1]));
    }
}
