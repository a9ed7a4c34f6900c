package dev.logwright.cli.tools.produce;

import static java.util.Objects.requireNonNull;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Switches;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import dev.logwright.clients.Producer;
import dev.logwright.clients.Serializer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the flags, checks the topic, and joins standard input to a producer. */
@Command(
        name = "produce",
        customSynopsis = "logwright produce --bootstrap-server HOST:PORT --topic TOPIC [OPTIONS]",
        description = "Send each line of standard input as a record.")
@Lacks(flags = "--line-reader", because = "the one reader is set up with --reader-property")
@Lacks(flags = "--socket-buffer-size", because = "the operating system sizes the socket's buffers")
public final class ProduceCommand extends Tool {
    @Option(
            names = {"--bootstrap-server", "--broker-list"},
            required = true,
            paramLabel = "HOST:PORT",
            description = ClusterOptions.SERVERS_HELP)
    @SuppressWarnings("NullAway.Init")
    private String servers;

    @Option(names = "--topic", required = true, paramLabel = "TOPIC", description = "The topic to send to.")
    @SuppressWarnings("NullAway.Init")
    private String topic;

    @Option(
            names = {"--reader-property", "--property"},
            paramLabel = "key=value",
            description = {
                "How to split a line:",
                "parse.key, key.separator, parse.headers,",
                "headers.delimiter, headers.separator,",
                "headers.key.separator, null.marker, ignore.error."
            })
    private Map<String, String> readerProperties = new LinkedHashMap<>();

    @Option(names = "--reader-config", paramLabel = "FILE", description = "The same, from a properties file.")
    private @Nullable Path readerFile;

    @Option(
            names = {"--command-property", "--producer-property"},
            paramLabel = "key=value",
            description = "A setting of the producer.")
    private Map<String, String> producerProperties = new LinkedHashMap<>();

    @Option(
            names = {"--command-config", "--producer.config"},
            paramLabel = "FILE",
            description = "The same, from a properties file.")
    private @Nullable Path producerFile;

    @Option(names = "--sync", description = "Wait for each line to be acknowledged before sending the next.")
    private boolean sync;

    @Mixin
    private final ProducerFlags flags = new ProducerFlags();

    private InputStream in = System.in;

    /** Takes the place of standard input. */
    public void readFrom(InputStream input) {
        in = input;
    }

    @Override
    protected void run() throws IOException {
        var parser = new LineParser(topic, new Switches(this, properties(readerFile, readerProperties)));
        Map<String, String> settings = properties(producerFile, producerProperties);
        settings.putAll(flags.settings());
        settings.putIfAbsent("client.id", "console-producer");
        if (settings.putIfAbsent("max.request.size", "1048576") == null) {
            // A file keeps any buffer full, and a larger one would only make work for the garbage collector.
            settings.putIfAbsent("buffer.memory", "4194304");
        }
        var clients = new Clients(this, servers, settings);
        try (Producer<byte[], byte[]> producer =
                clients.open(all -> new Producer<>(all, Serializer.bytes(), Serializer.bytes()))) {
            checkTopic(clients, producer);
            var lines = new LineReader(
                    in,
                    Integer.parseInt(
                            requireNonNull(settings.get("max.request.size")).strip()));
            var sender = new LineSender(producer, sync, isTyping() ? this::prompt : () -> {});
            onCtrlC(sender::stop);
            sender.send(lines, parser);
        }
    }

    /** A producer would wait a minute for the topic to appear, and would not begin to until a line had been typed. */
    private void checkTopic(Clients clients, Producer<?, ?> producer) {
        try (Admin admin = clients.sideAdmin()) {
            if (admin.describeTopics().stream().anyMatch(each -> each.name().equals(topic))) {
                return;
            }
            if (!createsTopics(admin)) {
                throw new CommandFailure(
                        "There is no topic '" + topic + "'; make it with 'logwright topics --create'.");
            }
            producer.partitionsFor(topic);
            warn("there was no topic '" + topic + "', so the broker has created it.");
        }
    }

    private static boolean createsTopics(Admin admin) {
        return admin.describeCluster().nodes().stream()
                .limit(1)
                .flatMap(broker -> admin.describeBrokerConfigs(broker.id()).stream())
                .noneMatch(config ->
                        config.name().equals("auto.create.topics.enable") && "false".equalsIgnoreCase(config.value()));
    }

    /** Java 22 to 24 have a console even in a pipe. Picocli knows how to ask those. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTyping() {
        return System.console() != null && (Runtime.version().feature() < 22 || CommandLine.Help.Ansi.AUTO.enabled());
    }

    private void prompt() {
        out().print(">");
        out().flush();
    }
}
