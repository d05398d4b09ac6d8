package io.tilefuse.cli.admin;

import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.output.PendingOutput;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.PrivateFiles;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Administration;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rasql backup}: one version of a database as one file. */
@Command(name = "backup", description = "Writes a database to one file, also while it is served.")
public final class BackupCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Parameters(paramLabel = "FILE", description = "A new file, an older backup, or - for standard output.")
    private String name = "";

    public BackupCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (OwnerAccess database = OwnerAccess.of(databaseOption.existing())) {
            if (name.equals("-")) {
                database.backup(terminal.out());
            } else {
                terminal.println(
                        String.format(Locale.ROOT, "Wrote %s (%,d bytes).", name, save(database, Path.of(name))));
            }
        } catch (IOException e) {
            throw Failure.cannot("write the backup to " + name, e);
        }
        return ExitCode.SUCCESS;
    }

    /** An older backup is replaced only by a whole one that is on the disk. Returns its length. */
    private static long save(OwnerAccess database, Path file) throws IOException {
        if (Files.exists(file)
                && !(Files.isRegularFile(file) && (Files.size(file) == 0 || Administration.isBackup(file)))) {
            throw new Failure(file + " exists and is not a backup. Name another file.");
        }
        try (PendingOutput draft = PendingOutput.of(file)) {
            // It holds the hashes of passwords.
            try (FileChannel channel = FileChannel.open(
                    draft.path(),
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    PrivateFiles.attributes(file))) {
                database.backup(Channels.newOutputStream(channel));
                channel.force(true);
            }
            draft.publish();
            return Files.size(file);
        }
    }
}
