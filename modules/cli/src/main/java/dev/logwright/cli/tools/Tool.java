package dev.logwright.cli.tools;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.cli.InputFiles;
import dev.logwright.clients.ClientException;
import dev.logwright.server.settings.PropertiesFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that talks to a cluster. What a client fails with becomes the command's one sentence. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100, modelTransformer = Lacks.Refuser.class)
@Lacks(flags = "--version", because = "the tools have no version of their own")
public abstract class Tool implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private final CtrlC ctrlC = new CtrlC();

    protected abstract void run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        try {
            run();
            return ExitCode.OK;
        } catch (ClientException | CommandFailure failure) {
            // The sentence may quote a broker, a file, or a name that somebody else chose.
            String sentence = Escaping.of(String.valueOf(failure.getMessage()));
            if (!ctrlC.wasPressed()) {
                throw new CommandFailure(sentence, failure);
            }
            // The JVM halts as soon as we let go, which is before a thrown failure would be shown.
            err().println("logwright: " + sentence);
            return ExitCode.SOFTWARE;
        } finally {
            out().flush();
            err().flush();
            ctrlC.letGo();
        }
    }

    /** On Ctrl-C, runs {@code stop} on another thread, and gives {@link #run} a few seconds to return. */
    public final void onCtrlC(Runnable stop) {
        ctrlC.onPress(stop, err());
    }

    public final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    public final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    public final void warn(String warning) {
        err().println("warning: " + Escaping.of(warning));
    }

    /** Returns what to throw for wrong usage, which ends the command with status 2. */
    public final ParameterException usage(String mistake) {
        return new ParameterException(spec.commandLine(), Escaping.of(mistake));
    }

    /** Returns which of the flags was given, and insists that exactly one was. */
    public final String oneOf(String... flags) {
        atMostOneOf(flags);
        return given(flags).stream()
                .findFirst()
                .orElseThrow(() -> usage("Give one of " + String.join(", ", flags) + "."));
    }

    public final void atMostOneOf(String... flags) {
        List<String> given = given(flags);
        if (given.size() > 1) {
            throw usage(given.get(0) + " does not go with " + given.get(1) + ".");
        }
    }

    /** Refuses any of the flags unless it comes with one of the {@code actions}, which are separated by "or". */
    public final void onlyWith(String actions, String... flags) {
        if (given(actions.split(" or ")).isEmpty() && !given(flags).isEmpty()) {
            throw usage(given(flags).get(0) + " goes only with " + actions + ".");
        }
    }

    /** Returns the value of a flag that the action cannot do without. */
    public final <T> T needed(@Nullable T value, String flag, String action) {
        if (value == null) {
            throw usage(action + " needs " + flag + ".");
        }
        return value;
    }

    public final void atLeast(long least, @Nullable Number value, String flag) {
        if (value != null && value.longValue() < least) {
            throw usage(flag + " must be at least " + least + ", not " + value + ".");
        }
    }

    /** Reads a properties file, if one is named, and lays the overrides over it. */
    public final Map<String, String> properties(@Nullable Path file, Map<String, String> overrides) throws IOException {
        var values = new LinkedHashMap<String, String>();
        if (file != null) {
            try {
                PropertiesFile parsed = PropertiesFile.parse(InputFiles.read(file, "a file of settings", 1));
                parsed.warnings().forEach(warning -> warn(file + ", " + warning));
                values.putAll(parsed.values());
            } catch (InvalidSettingException e) {
                throw new CommandFailure(file + ": " + e.getMessage(), e);
            }
        }
        values.putAll(overrides);
        return values;
    }

    private List<String> given(String... flags) {
        return Stream.of(flags)
                .filter(spec.commandLine().getParseResult()::hasMatchedOption)
                .toList();
    }
}
