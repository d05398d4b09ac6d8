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
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands of {@code rasql}, as picocli knows them. */
final class Commands {
    private Commands() {}

    static CommandLine all(Terminal terminal) {
        return with(terminal, subcommands(terminal));
    }

    /** Leaves out the commands that these arguments cannot need, since picocli takes long to read each one's options. */
    static CommandLine neededBy(Terminal terminal, List<String> arguments) {
        List<Object> all = subcommands(terminal);
        List<Object> named = all.stream()
                .filter(command -> arguments.contains(
                        command.getClass().getAnnotation(Command.class).name()))
                .toList();
        boolean mayListCommands = arguments.contains("-h")
                || arguments.contains("--help")
                || (named.isEmpty() && !arguments.contains("-q"));
        return with(terminal, mayListCommands ? all : named);
    }

    private static List<Object> subcommands(Terminal terminal) {
        return List.of(
                new ImportCommand(terminal),
                new ExportCommand(terminal),
                new ListCommand(terminal),
                new DescribeCommand(terminal),
                new ServeCommand(terminal),
                new UserCommand(terminal),
                new CheckCommand(terminal),
                new BackupCommand(terminal),
                new RestoreCommand(terminal),
                new CompactCommand(terminal),
                new SalvageCommand(terminal),
                new StoreCommand(terminal),
                new DemoCommand(terminal));
    }

    private static CommandLine with(Terminal terminal, List<Object> subcommands) {
        CommandLine commands = new CommandLine(new QueryCommand(terminal));
        // A method reference would keep CommandLine out of Java 17's archive of classes, as picocli is built for Java
        // 5.
        for (Object subcommand : subcommands) {
            commands.addSubcommand(subcommand);
        }
        return commands;
    }
}
