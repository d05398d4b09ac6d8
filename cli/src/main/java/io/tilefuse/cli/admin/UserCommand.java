package io.tilefuse.cli.admin;

import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.Role;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rasql user}: manages who may use a server. While one holds the database, the change goes through it. */
@Command(name = "user", description = "Adds, removes and lists the users of a server.")
public final class UserCommand {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    public UserCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(
            name = "add",
            sortOptions = false,
            description = "Adds a user. The password is asked for, or read from the first line of standard input.")
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin DatabaseOption database,
            @Option(
                            names = "--role",
                            paramLabel = "ROLE",
                            defaultValue = "read-only",
                            description = "read-only (the default) or read-write.")
                    String roleName,
            @Option(
                            names = {"--password", "--passwd"},
                            paramLabel = "PASSWORD",
                            description = "Other users of this machine can see it here.")
                    @Nullable
                    String given,
            @Option(names = "--replace", description = "Gives an existing user a new role and password.")
                    boolean replace,
            @Mixin HelpOption unusedHelp) {
        checked(() -> {
            Account.requireName(name);
            Role role = Role.named(roleName);
            String password = given != null ? given : askPassword(name);
            try (OwnerAccess owner = OwnerAccess.of(database.location())) {
                owner.addUser(name, role, password, replace);
            }
            terminal.println("The user " + name + " is " + role + ".");
        });
    }

    @Command(name = "remove", description = "Removes a user.")
    void remove(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin DatabaseOption database,
            @Mixin HelpOption unusedHelp) {
        checked(() -> {
            Account.requireName(name);
            try (OwnerAccess owner = OwnerAccess.of(database.existing())) {
                owner.removeUser(name);
                boolean last = owner.users().isEmpty();
                terminal.println("Removed " + name + "."
                        + (last ? " No user is left, so a server on loopback needs no password." : ""));
            }
        });
    }

    @Command(name = "list", description = "Lists the users and their roles.")
    void list(@Mixin DatabaseOption database, @Mixin HelpOption unusedHelp) {
        try (OwnerAccess owner = OwnerAccess.of(database.existing())) {
            terminal.print(owner.users());
        }
    }

    @SuppressWarnings("SystemConsoleNull")
    private static String askPassword(String name) {
        Console console = System.console();
        if (console == null) {
            try {
                return Objects.requireNonNullElse(
                        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine(), "");
            } catch (IOException e) {
                throw Failure.cannot("read the password from standard input", e);
            }
        }
        char[] password = console.readPassword("Password for %s: ", name);
        if (password == null || !Arrays.equals(password, console.readPassword("Once more: "))) {
            throw new Failure("the two passwords differ");
        }
        return new String(password);
    }

    private static void checked(Runnable command) {
        try {
            command.run();
        } catch (IllegalArgumentException mistake) {
            throw new Failure(String.valueOf(mistake.getMessage()));
        }
    }
}
