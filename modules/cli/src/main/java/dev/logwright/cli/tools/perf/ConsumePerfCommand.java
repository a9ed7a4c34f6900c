package dev.logwright.cli.tools.perf;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Tool;
import dev.logwright.cli.tools.TopicFilter;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads records in a group as fast as they come, and throws them away. */
@Command(name = "consume", aliases = "consumer", description = "Measure reads, like kafka-consumer-perf-test.")
@Lacks(flags = "--print-metrics", because = "the clients keep no metrics")
@Lacks(flags = "--socket-buffer-size", because = "the system sizes its own buffers")
@Lacks(
        flags = {"--threads", "--num-fetch-threads"},
        because = "there is one consumer; run several with one --group")
@SuppressWarnings("NullAway.Init")
final class ConsumePerfCommand extends Tool {
    private static final Duration POLL = Duration.ofMillis(100);

    @Option(
            names = {"--bootstrap-server", "--broker-list"},
            required = true,
            paramLabel = "HOST:PORT",
            description = ClusterOptions.SERVERS_HELP)
    private String servers;

    @Option(names = "--topic", paramLabel = "TOPIC", description = "What to read.")
    private @Nullable String topic;

    @Option(names = "--include", paramLabel = "REGEX", description = "Read the topics that match.")
    private @Nullable String include;

    @Option(
            names = {"--num-records", "--messages"},
            required = true,
            paramLabel = "N",
            description = "Stop after the poll that reaches this many records.")
    private long records;

    @Option(names = "--group", paramLabel = "GROUP", description = "Default: a new one, which commits nothing.")
    private @Nullable String group;

    @Option(names = "--from-latest", description = "Start at the end, unless the group has an offset.")
    private boolean fromLatest;

    @Option(names = "--fetch-size", paramLabel = "BYTES", description = "Sets max.partition.fetch.bytes.")
    private @Nullable String fetchSize;

    @Option(
            names = "--timeout",
            paramLabel = "MS",
            description = "Fail when no record has come for this long. Default: 10000.")
    private long timeoutMillis = 10_000;

    @Option(names = "--show-detailed-stats", description = "Give a line for each interval.")
    private boolean detailed;

    @Option(names = "--reporting-interval", paramLabel = "MS", description = "That interval. Default: 5000.")
    private long intervalMillis = 5_000;

    @Option(names = "--date-format", paramLabel = "FORMAT", description = "Default: ${DEFAULT-VALUE}.")
    private String dateFormat = "yyyy-MM-dd HH:mm:ss:SSS";

    @Option(names = "--hide-header", description = "Leave out the columns' names.")
    private boolean hideHeader;

    @Option(
            names = "--command-property",
            arity = "1..*",
            paramLabel = "key=value",
            description = "Settings of the consumer.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Option(
            names = {"--command-config", "--consumer.config"},
            paramLabel = "FILE",
            description = "The same, from a properties file.")
    private @Nullable Path file;

    private volatile boolean stopped;

    @Override
    protected void run() throws IOException {
        oneOf("--topic", "--include");
        atLeast(1, records, "--num-records");
        atLeast(1, timeoutMillis, "--timeout");
        atLeast(1, intervalMillis, "--reporting-interval");
        DateFormat dates = dates();
        try (Consumer<byte[], byte[]> consumer = new Clients(this, servers, settings())
                .open(all -> new Consumer<>(all, Deserializer.bytes(), Deserializer.bytes()))) {
            if (topic != null && consumer.partitionsFor(topic).isEmpty()) {
                throw new CommandFailure("There is no topic '" + topic + "'.");
            }
            var report = new ConsumeReport(out(), dates, detailed, intervalMillis);
            if (topic != null) {
                consumer.subscribe(List.of(topic), report);
            } else {
                consumer.subscribe(new TopicFilter(this, needed(include, "--include", "A run")).pattern(), report);
            }
            onCtrlC(() -> stopped = true);
            measure(consumer, report);
        }
    }

    private void measure(Consumer<byte[], byte[]> consumer, ConsumeReport report) {
        if (!hideHeader) {
            report.printHeader();
        }
        while (report.records() < records && !stopped && report.idleMillis() < timeoutMillis) {
            var polled = consumer.poll(POLL);
            polled.forEach(record -> report.add(Tally.size(record.key()) + Tally.size(record.value())));
            if (!polled.isEmpty()) {
                report.polled();
            }
        }
        report.finish();
        if (report.records() < records && !stopped) {
            throw new CommandFailure("Only " + report.records() + " of " + records + " records came, and then none for "
                    + timeoutMillis + " ms.");
        }
    }

    private Map<String, String> settings() throws IOException {
        Map<String, String> settings = properties(file, overrides);
        if (group != null) {
            settings.put("group.id", group);
        }
        if (settings.putIfAbsent("group.id", "perf-consumer-" + UUID.randomUUID()) == null) {
            settings.put("enable.auto.commit", "false");
        }
        if (fetchSize != null) {
            settings.put("max.partition.fetch.bytes", fetchSize);
        }
        settings.put("auto.offset.reset", fromLatest ? "latest" : "earliest");
        return settings;
    }

    private DateFormat dates() {
        try {
            return new SimpleDateFormat(dateFormat, Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw usage("--date-format cannot be '" + dateFormat + "': " + e.getMessage() + ".");
        }
    }
}
