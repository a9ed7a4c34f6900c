package dev.logwright.cli.server;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.cli.CommandFailure;
import dev.logwright.lab.process.ForegroundBroker;
import dev.logwright.lab.process.Logs;
import dev.logwright.server.settings.BrokerSettings;
import dev.logwright.server.settings.ServerSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one broker until the process is told to end. */
@Command(name = "server", description = "Run one broker from a server.properties file, until Ctrl-C.")
@SuppressWarnings("NullAway.Init")
public final class ServerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The broker's settings, under Apache Kafka's names.")
    private Path file;

    @Option(
            names = "--override",
            paramLabel = "key=value",
            description = "A setting that takes the place of the file's.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Logs.turnOn();
        ServerSettings settings = settings();
        PrintWriter out = spec.commandLine().getOut();
        ForegroundBroker.run(
                settings,
                address -> out.println("Broker " + settings.get(BrokerSettings.BROKER_ID) + " is ready on " + address
                        + ", with its data in " + settings.dataDirectory().toAbsolutePath()));
        return ExitCode.OK;
    }

    private ServerSettings settings() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        try {
            Map<String, String> values = SettingsFile.read(file, err);
            overrides.forEach((key, value) -> values.put(key.strip(), value));
            var settings = new ServerSettings(values);
            settings.warnings().forEach(warning -> err.println("warning: " + warning));
            if (!settings.ignored().isEmpty()) {
                err.println("Ignored, as only Apache Kafka uses them: " + String.join(", ", settings.ignored()));
            }
            return settings;
        } catch (InvalidSettingException e) {
            String source = file + (overrides.isEmpty() ? "" : " and --override");
            throw new CommandFailure(
                    "cannot start from " + source + ":\n"
                            + String.valueOf(e.getMessage()).indent(2).stripTrailing(),
                    e);
        }
    }
}
