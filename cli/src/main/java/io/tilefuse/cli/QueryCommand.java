package io.tilefuse.cli;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.SparkOptions;
import io.tilefuse.cli.connection.StatementOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.OutputOptions;
import io.tilefuse.cli.output.ResultPrinter;
import io.tilefuse.cli.shell.BatchInput;
import io.tilefuse.cli.shell.KeyboardInput;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.statement.ProductVersion;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rasql -q}: runs one statement, with the flags and output lines of rasdaman's command. With none, it is the shell. */
@Command(
        name = "rasql",
        customSynopsis = {
            "rasql [--db DB] -q QUERY [-f FILE]... [--out MODE] [OPTION]...",
            "       rasql [--db DB]",
            "       rasql COMMAND"
        },
        description =
                "Runs one rasql statement on a Tilefuse database. With none, opens a shell or runs the script on standard input.",
        sortOptions = false,
        usageHelpWidth = 100,
        exitCodeOnUsageHelp = ExitCode.HELP)
final class QueryCommand implements Callable<Integer> {

    private final Terminal terminal;

    @Mixin
    private StatementOptions statement = new StatementOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private SparkOptions spark = new SparkOptions();

    @Mixin
    HelpOption help = new HelpOption();

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    QueryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (!statement.hasStatement()) {
            shell();
            return ExitCode.SUCCESS;
        }
        Request request = statement.request().withFormatted(output.mode() == OutputOptions.Mode.FORMATTED);
        ResultPrinter printer = new ResultPrinter(terminal, output);
        printer.announce(
                "rasql: rasdaman query tool " + ProductVersion.RASDAMAN + " on Tilefuse " + Database.version() + ".");
        int exitCode = ExitCode.SUCCESS;
        try (TargetDatabase target =
                        connection.openWhenNeeded(Settings.defaults().forOneStatement(), spark);
                Session session = target.session()) {
            if (target.openFor(request)) {
                printer.announce("Opening database " + connection.databaseName() + " at " + target.place() + "... ok.");
            }
            terminal.flush();
            run(session, request, printer);
        } catch (RuntimeException failure) {
            terminal.flush();
            terminal.report(failure);
            if (failure instanceof RasqlException && statement.lacksParameters()) {
                terminal.warn(
                        "  The query has no $1 for its file. Put it in single quotes, or the shell replaces that.");
            }
            printer.announce("aborting transaction... ok.");
            exitCode = ExitCode.FAILURE;
        }
        printer.announce("rasql done.");
        return exitCode;
    }

    private void shell() {
        if (output.mode() == OutputOptions.Mode.FILE || output.mode() == OutputOptions.Mode.HEX) {
            throw new Failure("that --out needs a query, given with -q. In the shell, \\out FILE saves a result.");
        }
        Request template = statement.request();
        try (TargetDatabase target = connection.openWhenNeeded(Settings.defaults(), spark);
                Session session = target.session()) {
            if (terminal.isInteractive()) {
                new KeyboardInput(terminal, target, session).run(template);
            } else {
                new BatchInput(terminal, target, session).run(template);
            }
        }
    }

    private void run(Session session, Request request, ResultPrinter printer) {
        try (Result result = session.execute(request)) {
            if (session.inTransaction()) {
                throw new Failure("a transaction needs several statements, but this command runs one");
            }
            printer.announce("Executing " + result.kind().name().toLowerCase(Locale.ROOT) + " query... ok.");
            printer.print(result);
            if (result.kind() == Result.Kind.RETRIEVAL && result.size() > 0) {
                pointOutUnseenResults();
            }
        }
    }

    private void pointOutUnseenResults() {
        if (output.ignoresTemplate()) {
            terminal.flush();
            terminal.warn("rasql: no file was written, since --outfile needs --out file.");
        } else if (output.hidesResultsByDefault()) {
            terminal.hint("  Add --out string to see the result, or --out file to save it.");
        }
    }
}
