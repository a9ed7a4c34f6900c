package dev.logwright.cli.tools.consume;

import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Switches;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the flags, and sets a consumer at the place where printing is to start. */
@Command(
        name = "consume",
        customSynopsis = "logwright consume --bootstrap-server HOST:PORT --topic TOPIC [OPTIONS]",
        description = "Print a topic's records, until Ctrl-C.")
@Lacks(
        flags = {"--zookeeper", "--new-consumer"},
        because = "--bootstrap-server is all that is needed")
@Lacks(flags = "--enable-systest-events", because = "it serves only Kafka's own tests")
public final class ConsumeCommand extends Tool {
    @Option(
            names = "--bootstrap-server",
            required = true,
            paramLabel = "HOST:PORT",
            description = ClusterOptions.SERVERS_HELP)
    @SuppressWarnings("NullAway.Init")
    private String servers;

    @Mixin
    private final Source source = new Source();

    @Option(names = "--from-beginning", description = "Start at the first record, unless the group has an offset.")
    private boolean fromBeginning;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "Share the partitions with this group, and commit what is printed.")
    private @Nullable String group;

    @Option(names = "--max-messages", paramLabel = "N", description = "Stop after this many records.")
    private long maxMessages = -1;

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "Stop when no record has come for this long.")
    private long timeoutMillis = -1;

    @Mixin
    private final FormatOptions format = new FormatOptions();

    @Option(names = "--skip-message-on-error", description = "Skip a record that its deserializer cannot read.")
    private boolean skipOnError;

    @Option(
            names = "--isolation-level",
            paramLabel = "LEVEL",
            description = "read_committed leaves out open and aborted transactions. Default: read_uncommitted.")
    private @Nullable String isolationLevel;

    @Option(
            names = {"--command-property", "--consumer-property"},
            paramLabel = "key=value",
            description = "A setting of the consumer.")
    private Map<String, String> consumerProperties = new LinkedHashMap<>();

    @Option(
            names = {"--command-config", "--consumer.config"},
            paramLabel = "FILE",
            description = "The same, from a properties file.")
    private @Nullable Path consumerFile;

    /** Not {@code System.out}, which hides the failure of a write. */
    private OutputStream output = new FileOutputStream(FileDescriptor.out);

    /** Takes the place of standard output. */
    public void writeTo(OutputStream stream) {
        output = stream;
    }

    @Override
    protected void run() throws IOException {
        source.checkFlags(this);
        atLeast(-1, maxMessages, "--max-messages");
        atLeast(-1, timeoutMillis, "--timeout-ms");
        if (isolationLevel != null && !isolationLevel.matches("read_(un)?committed")) {
            throw usage("--isolation-level must be read_committed or read_uncommitted.");
        }
        RecordFormat recordFormat = format.toFormat(this);
        Map<String, String> settings = settings();
        boolean commits = takeOverCommits(settings);
        var clients = new Clients(this, servers, settings);
        var limits = new Limits(maxMessages, timeoutMillis);
        try (Consumer<byte[], byte[]> consumer =
                clients.open(all -> new Consumer<>(all, Deserializer.bytes(), Deserializer.bytes()))) {
            source.attach(this, clients, consumer, limits::begin);
            onCtrlC(limits::stop);
            if (new Printer(this, consumer, recordFormat, output, commits, skipOnError).print(limits)) {
                err().println("Processed a total of " + limits.count() + " messages");
            }
        }
    }

    private Map<String, String> settings() throws IOException {
        Map<String, String> settings = properties(consumerFile, consumerProperties);
        settings.putIfAbsent("client.id", "console-consumer");
        impose(settings, "--group", "group.id", group);
        impose(settings, "--isolation-level", "isolation.level", isolationLevel);
        impose(settings, "--from-beginning", "auto.offset.reset", fromBeginning ? "earliest" : null);
        if (settings.getOrDefault("group.id", "none").isBlank()) {
            throw usage("A group's id cannot be empty.");
        }
        return settings;
    }

    private void impose(Map<String, String> settings, String flag, String name, @Nullable String value) {
        String other = value == null ? null : settings.put(name, value);
        if (other != null && !other.equals(value)) {
            throw usage(flag + " does not go with " + name + "=" + other + ".");
        }
    }

    /** Returns whether to commit. As in Kafka, a consumer that is given no group makes one up, and leaves no offsets. */
    private boolean takeOverCommits(Map<String, String> settings) {
        boolean named = settings.containsKey("group.id");
        boolean wanted = new Switches(this, settings).isOn("enable.auto.commit", named);
        settings.put("enable.auto.commit", "false");
        if (source.isOnePartition()) {
            if (named) {
                throw usage("--partition does not go with a group, which chooses its members' partitions itself.");
            }
            return false;
        }
        settings.putIfAbsent(
                "group.id", "console-consumer-" + ThreadLocalRandom.current().nextInt(1_000_000_000));
        return wanted;
    }
}
