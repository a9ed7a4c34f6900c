package dev.logwright.cli.tools.perf;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.runtime.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends records as fast as it is allowed, and times each from the call of {@code send} to its acknowledgement. */
@Command(name = "produce", aliases = "producer", description = "Measure writes, like kafka-producer-perf-test.")
@Lacks(
        flags = {"--transactional-id", "--transaction-duration-ms"},
        because = "this tool does not measure transactions")
@Lacks(flags = "--print-metrics", because = "the clients keep no metrics")
@SuppressWarnings("NullAway.Init")
final class ProducePerfCommand extends Tool {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    @Option(names = "--bootstrap-server", paramLabel = "HOST:PORT", description = ClusterOptions.SERVERS_HELP)
    private @Nullable String servers;

    @Option(names = "--topic", required = true, paramLabel = "TOPIC", description = "Where to write.")
    private String topic;

    @Option(names = "--num-records", required = true, paramLabel = "N", description = "How many records to send.")
    private long records;

    @Option(
            names = "--throughput",
            paramLabel = "N",
            description = "The most records in a second. Default: -1, for no limit.")
    private double throughput = -1;

    @Mixin
    private final Workload workload = new Workload();

    @Option(
            names = "--warmup-records",
            paramLabel = "N",
            description = "Also give figures that leave out the first N records.")
    private long warmUp;

    @Option(
            names = "--reporting-interval",
            paramLabel = "MS",
            description = "How often to show progress. Default: 5000.")
    private long intervalMillis = 5_000;

    @Option(
            names = {"--command-property", "--producer-props"},
            arity = "1..*",
            paramLabel = "key=value",
            description = "Settings of the producer.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Option(
            names = {"--command-config", "--producer.config"},
            paramLabel = "FILE",
            description = "The same, from a properties file.")
    private @Nullable Path file;

    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    private volatile boolean stopped;

    @Override
    protected void run() throws IOException {
        checkFlags();
        LongFunction<byte[]> values = workload.values(this);
        LongFunction<byte @Nullable []> keys = workload.keys(this);
        Map<String, String> settings = properties(file, overrides);
        String cluster =
                needed(servers == null ? settings.get("bootstrap.servers") : servers, "--bootstrap-server", "A run");
        Producer<byte[], byte[]> producer = new Clients(this, cluster, settings)
                .open(all -> new Producer<>(all, Serializer.bytes(), Serializer.bytes()));
        try {
            onCtrlC(() -> stopped = true);
            // Connecting, and perhaps making the topic, are not part of what is measured.
            producer.partitionsFor(topic);
            measure(producer, keys, values);
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private void checkFlags() {
        atLeast(1, records, "--num-records");
        atLeast(0, warmUp, "--warmup-records");
        atLeast(1, intervalMillis, "--reporting-interval");
        if (warmUp >= records) {
            throw usage("--warmup-records must be less than --num-records.");
        }
        if (throughput == 0 || Double.isNaN(throughput)) {
            throw usage("--throughput must be above 0, or -1 for no limit.");
        }
    }

    private void measure(
            Producer<byte[], byte[]> producer, LongFunction<byte @Nullable []> keys, LongFunction<byte[]> values) {
        long start = System.nanoTime();
        var report = new ProduceReport(out(), intervalMillis, start);
        for (long number = 0; number < records && awaitTurn(number, start); number++) {
            if (number == warmUp && warmUp > 0) {
                report.endWarmUp(System.nanoTime());
            }
            var record = new ProducerRecord<>(topic, keys.apply(number), values.apply(number));
            int bytes = Tally.size(record.value());
            long sentAt = System.nanoTime();
            var unused = producer.send(record, (written, failure) -> {
                if (failure == null) {
                    report.acknowledged(bytes, sentAt, System.nanoTime());
                } else {
                    firstFailure.compareAndSet(null, failure);
                }
            });
            throwIfFailed();
        }
        producer.flush();
        throwIfFailed();
        report.finish(System.nanoTime());
    }

    /** Each record has its moment counted from the start, so a pause that ran over is made up for. */
    private boolean awaitTurn(long number, long start) {
        while (throughput > 0 && !stopped) {
            long early = (long) (number * NANOS_PER_SECOND / throughput) - (System.nanoTime() - start);
            if (early <= 0) {
                break;
            }
            LockSupport.parkNanos(Math.min(early, LONGEST_PAUSE_NANOS));
        }
        return !stopped;
    }

    private void throwIfFailed() {
        Throwable failure = firstFailure.get();
        if (failure != null) {
            throw new CommandFailure(String.valueOf(Failures.cause(failure).getMessage()), failure);
        }
    }
}
