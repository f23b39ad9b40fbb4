package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.EngineException;
import dev.highwater.StateException;
import dev.highwater.codecs.SchemaException;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.profile.ProfileCommand;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: picks the subcommand, and turns each way of ending into a message and an exit status. */
@Command(
        name = "highwater",
        description = "Keeps a stream in order, key by key: drops each row that ranks below its key's maximum.",
        synopsisSubcommandLabel = "COMMAND",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Highwater.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {
            "  highwater filter ticks.csv --key symbol --order seq -o clean.csv",
            "  highwater explain ticks.csv --key symbol --order seq",
            "  highwater profile ticks.csv --key symbol --order seq --time ts --html ticks.html",
            "  highwater filter --help"
        })
public final class Highwater {
    private static final int SHUTDOWN_SECONDS = 60;
    private static final String UNDECODED = "\ufffd";

    private Highwater() {}

    public static void main(String[] args) {
        Console console = Console.system();
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(console, status), "highwater-stop"));
        try {
            status.complete(run(console, args));
        } finally {
            status.complete(1);
        }
        System.exit(status.join());
    }

    /** Holds the JVM open while the run winds up. One that saved its work exits 0, in place of the signal's status. */
    private static void stop(Console console, CompletableFuture<Integer> status) {
        if (!status.isDone()) {
            console.stop().complete(true);
            if (status.completeOnTimeout(1, SHUTDOWN_SECONDS, TimeUnit.SECONDS).join() == 0) {
                Runtime.getRuntime().halt(0);
            }
        }
    }

    /** Runs one command and returns its exit status. */
    public static int run(Console console, String... args) {
        if (String.join("", args).contains(UNDECODED)) {
            return fail(
                    console, Failure.usage("an argument is not in this locale's character set. Set LC_ALL=C.UTF-8."));
        }
        CommandLine commands = new CommandLine(new Highwater());
        for (Object command : commandsFor(args.length == 0 ? "" : args[0], console)) {
            commands.addSubcommand(command);
        }
        commands.setExpandAtFiles(false) // "@timestamp" is a column.
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(console.out(), true, UTF_8))
                .setErr(new PrintWriter(console.err(), true, UTF_8))
                .setParameterExceptionHandler((fault, given) -> refuse(console, fault))
                .setExecutionExceptionHandler((fault, command, parsed) -> fail(console, fault));
        try {
            return commands.execute(args);
        } catch (OutOfMemoryError e) {
            return fail(console, e);
        }
    }

    /** Reading a command's flags takes time, so only the one that is named is made, if one is. */
    private static List<Object> commandsFor(String name, Console console) {
        return switch (name) {
            case "filter" -> List.of(new FilterCommand(console));
            case "explain" -> List.of(new ExplainCommand(console));
            case "state" -> List.of(new StateCommand(console));
            case "profile" -> List.of(new ProfileCommand(console));
            default ->
                List.of(
                        new FilterCommand(console),
                        new ExplainCommand(console),
                        new StateCommand(console),
                        new ProfileCommand(console));
        };
    }

    private static int refuse(Console console, ParameterException fault) {
        CommandLine command = fault.getCommandLine();
        console.tell("highwater: " + fault.getMessage());
        UnmatchedArgumentException.printSuggestions(fault, command.getErr());
        if (command.getParent() == null) {
            command.usage(command.getErr());
        } else {
            console.tell("See highwater " + command.getCommandName() + " --help.");
        }
        return 2;
    }

    private static int fail(Console console, Throwable fault) {
        if (fault instanceof EngineException && fault.getCause() != null) {
            return fail(console, fault.getCause());
        }
        if (fault instanceof Output.Closed) {
            return 0;
        }
        Failure failure = asFailure(fault);
        console.tell("highwater: " + failure.getMessage());
        return failure.status();
    }

    private static Failure asFailure(Throwable fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof Failure failure) {
            return failure;
        } else if (fault instanceof SchemaException) {
            return Failure.usage(message);
        } else if (fault instanceof StateException) {
            return Failure.of(message);
        } else if (fault instanceof OutOfMemoryError) {
            return Failure.of("out of memory (" + message + "). Hold fewer keys with --expiry or --max-keys,"
                    + " fewer rows with --max-held, or allow more, as in JAVA_OPTS=-Xmx8g.");
        }
        StackTraceElement[] stack = fault.getStackTrace();
        return Failure.of("internal error: " + fault + (stack.length == 0 ? "" : " at " + stack[0]));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Highwater.class.getPackage().getImplementationVersion();
            return new String[] {"highwater " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
