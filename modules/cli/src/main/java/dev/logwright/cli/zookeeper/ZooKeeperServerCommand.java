package dev.logwright.cli.zookeeper;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.server.SettingsFile;
import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings;
import dev.logwright.lab.process.Logs;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one ZooKeeper server until the process is told to end. */
@Command(
        name = "server",
        description = "Run a ZooKeeper server, alone or in an ensemble, until Ctrl-C.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
final class ZooKeeperServerCommand implements Callable<Integer> {
    private static final long ROLE_CHECK_MILLIS = 200;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "Settings, as in ZooKeeper's zoo.cfg. The options take the place of the file's.")
    private @Nullable Path file;

    @Option(names = "--dir", paramLabel = "DIR", description = "Where it keeps its data (dataDir).")
    private @Nullable String directory;

    @Option(
            names = "--listen",
            paramLabel = "HOST",
            description =
                    "The address for clients (clientPortAddress). Default: its own in the ensemble, or 127.0.0.1.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "P", description = "The port for clients (clientPort). Default: 2181.")
    private @Nullable String port;

    @Option(
            names = "--server",
            paramLabel = "N=HOST:2888:3888",
            description = "A member of the ensemble (server.N). Give every member, this one too, on every machine.")
    private Map<String, String> members = new LinkedHashMap<>();

    @Option(names = "--id", paramLabel = "N", description = "Which member this is. Default: the number in DIR/myid.")
    private @Nullable Integer id;

    @Option(names = "--override", paramLabel = "key=value", description = "Any other setting, such as tickTime=500.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Logs.turnOn();
        ZooKeeperSettings settings = settings();
        RunningZooKeeper server = RunningZooKeeper.start(settings);
        var told = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            told.set(true);
            server.close();
        }));
        if (!settings.members().isEmpty()) {
            MyId.record(settings.dataDir(), settings.id());
        }
        out().println("ZooKeeper is listening on " + server.address() + ", with its data in "
                + settings.dataDir().toAbsolutePath());
        reportRoles(server);
        if (!told.get()) {
            throw new CommandFailure("ZooKeeper has stopped by itself; the log above says why.");
        }
        return ExitCode.OK;
    }

    /** Returns when the server has stopped. */
    private void reportRoles(RunningZooKeeper server) throws InterruptedException {
        var stopped = server.stopped();
        String reported = "";
        while (!stopped.isDone()) {
            String role = server.role();
            if (!role.equals(reported)) {
                reported = role;
                out().println(
                                role.equals("looking")
                                        ? "Not serving: it needs most of the ensemble"
                                        : "Serving as " + role);
            }
            TimeUnit.MILLISECONDS.sleep(ROLE_CHECK_MILLIS);
        }
    }

    private ZooKeeperSettings settings() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        try {
            Map<String, String> values = file == null ? new LinkedHashMap<>() : SettingsFile.read(file, err);
            overrides.forEach((key, value) -> values.put(key.strip(), value.strip()));
            members.forEach((member, addresses) -> values.put("server." + member.strip(), addresses.strip()));
            values.compute("dataDir", (key, inFile) -> directory == null ? inFile : directory);
            values.compute("clientPortAddress", (key, inFile) -> host == null ? inFile : host);
            values.compute("clientPort", (key, inFile) -> port == null ? inFile : port);
            var config = new ZooCfg(values);
            ZooKeeperSettings settings = config.settings(id);
            if (!config.ignored().isEmpty()) {
                err.println("Ignored, as this server decides them itself: " + String.join(", ", config.ignored()));
            }
            return settings;
        } catch (InvalidSettingException e) {
            throw new CommandFailure(
                    "cannot start ZooKeeper" + (file == null ? "" : " from " + file) + ": " + e.getMessage(), e);
        }
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
