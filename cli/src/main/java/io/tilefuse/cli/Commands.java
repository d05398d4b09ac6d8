package io.tilefuse.cli;

import io.tilefuse.cli.admin.BackupCommand;
import io.tilefuse.cli.admin.CheckCommand;
import io.tilefuse.cli.admin.CompactCommand;
import io.tilefuse.cli.admin.RestoreCommand;
import io.tilefuse.cli.admin.SalvageCommand;
import io.tilefuse.cli.admin.StoreCommand;
import io.tilefuse.cli.admin.UserCommand;
import io.tilefuse.cli.demo.DemoCommand;
import io.tilefuse.cli.serve.ServeCommand;
import io.tilefuse.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** The commands of {@code rasql}, as picocli knows them. */
final class Commands {
    private static final List<String> NAMES = List.of(
            "import",
            "export",
            "list",
            "describe",
            "serve",
            "user",
            "check",
            "backup",
            "restore",
            "compact",
            "salvage",
            "store",
            "demo");

    private Commands() {}

    static CommandLine all(Terminal terminal) {
        return with(terminal, NAMES);
    }

    /** Leaves out the commands that these arguments cannot need, since picocli takes long to read each one's options. */
    static CommandLine neededBy(Terminal terminal, List<String> arguments) {
        List<String> named = new ArrayList<>(NAMES);
        named.retainAll(arguments);
        boolean mayListCommands = arguments.contains("-h")
                || arguments.contains("--help")
                || (named.isEmpty() && !arguments.contains("-q"));
        return with(terminal, mayListCommands ? NAMES : named);
    }

    private static Object subcommand(Terminal terminal, String name) {
        return switch (name) {
            case "import" -> new ImportCommand(terminal);
            case "export" -> new ExportCommand(terminal);
            case "list" -> new ListCommand(terminal);
            case "describe" -> new DescribeCommand(terminal);
            case "serve" -> new ServeCommand(terminal);
            case "user" -> new UserCommand(terminal);
            case "check" -> new CheckCommand(terminal);
            case "backup" -> new BackupCommand(terminal);
            case "restore" -> new RestoreCommand(terminal);
            case "compact" -> new CompactCommand(terminal);
            case "salvage" -> new SalvageCommand(terminal);
            case "store" -> new StoreCommand(terminal);
            case "demo" -> new DemoCommand(terminal);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static CommandLine with(Terminal terminal, List<String> names) {
        CommandLine commands = new CommandLine(new QueryCommand(terminal));
        // A method reference would keep CommandLine out of Java 17's archive of classes, as picocli is built for Java
        // 5.
        for (String name : names) {
            commands.addSubcommand(subcommand(terminal, name));
        }
        return commands;
    }
}
