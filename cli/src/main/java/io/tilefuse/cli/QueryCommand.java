package io.tilefuse.cli;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.Database;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rasql -q}: runs one statement, with the flags and output lines of rasdaman's command. */
@Command(
        name = "rasql",
        customSynopsis = {"rasql [--db FOLDER] -q QUERY [-f FILE]... [--out MODE] [OPTION]...", "       rasql COMMAND"},
        description = "Runs one rasql statement on a Tilefuse database.",
        sortOptions = false,
        usageHelpWidth = 100,
        exitCodeOnUsageHelp = Main.HELP)
final class QueryCommand implements Callable<Integer> {
    private static final String INTRODUCTION = """
            rasql: no query was given. Try one of these:
              rasql -q 'select 6 * 7' --out string    runs a statement
              rasql demo                              shows what Tilefuse does
              rasql serve                             serves the database over HTTP
              rasql --help                            lists the options""";

    private final Terminal terminal;

    @Mixin
    private StatementOptions statement = new StatementOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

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
            terminal.warn(INTRODUCTION);
            return Main.FAILURE;
        }
        Request request = statement.request();
        ResultPrinter printer = new ResultPrinter(terminal, output);
        printer.announce("rasql: rasdaman query tool (Tilefuse " + Database.version() + ").");
        int exitCode = Main.SUCCESS;
        try (Target target = connection.open();
                Session session =
                        output.mode() == OutputOptions.Mode.FORMATTED ? target.formattedSession() : target.session()) {
            printer.announce("Opening database " + connection.databaseName() + " at " + target.place() + "... ok.");
            terminal.flush();
            run(session, request, printer);
        } catch (RuntimeException failure) {
            terminal.flush();
            terminal.report(failure);
            printer.announce("aborting transaction... ok.");
            exitCode = Main.FAILURE;
        }
        printer.announce("rasql done.");
        return exitCode;
    }

    private void run(Session session, Request request, ResultPrinter printer) {
        try (Result result = session.execute(request)) {
            if (session.inTransaction()) {
                throw new Failure("a transaction needs several statements, but this command runs one");
            }
            printer.announce("Executing " + result.kind().name().toLowerCase(Locale.ROOT) + " query... ok.");
            printer.print(result);
            if (result.kind() == Result.Kind.RETRIEVAL && result.size() > 0 && output.hidesResultsByDefault()) {
                terminal.hint("  Add --out string to see the result, or --out file to save it.");
            }
        }
    }
}
