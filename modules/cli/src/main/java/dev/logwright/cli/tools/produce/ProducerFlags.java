package dev.logwright.cli.tools.produce;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The producer's settings that have flags of their own. A flag wins over a property. */
final class ProducerFlags {
    @Option(names = "--request-required-acks", paramLabel = "ACKS", description = "Sets acks.")
    private @Nullable String acks;

    @Option(
            names = "--compression-codec",
            arity = "0..1",
            fallbackValue = "gzip",
            paramLabel = "CODEC",
            description = "Sets compression.type; to gzip, if no codec is named.")
    private @Nullable String compression;

    @Option(
            names = {"--batch-size", "--max-partition-memory-bytes"},
            paramLabel = "BYTES",
            description = "Sets batch.size.")
    private @Nullable String batchSize;

    @Option(names = "--timeout", paramLabel = "MS", description = "Sets linger.ms.")
    private @Nullable String linger;

    @Option(names = "--max-memory-bytes", paramLabel = "BYTES", description = "Sets buffer.memory.")
    private @Nullable String memory;

    @Option(names = "--max-block-ms", paramLabel = "MS", description = "Sets max.block.ms.")
    private @Nullable String maxBlock;

    @Option(names = "--message-send-max-retries", paramLabel = "N", description = "Sets retries.")
    private @Nullable String retries;

    @Option(names = "--retry-backoff-ms", paramLabel = "MS", description = "Sets retry.backoff.ms.")
    private @Nullable String backoff;

    @Option(names = "--request-timeout-ms", paramLabel = "MS", description = "Sets request.timeout.ms.")
    private @Nullable String requestTimeout;

    @Option(names = "--metadata-expiry-ms", paramLabel = "MS", description = "Sets metadata.max.age.ms.")
    private @Nullable String metadataAge;

    Map<String, String> settings() {
        var settings = new LinkedHashMap<String, String>();
        BiConsumer<String, @Nullable String> put = (name, value) -> settings.compute(name, (same, none) -> value);
        put.accept("acks", acks);
        put.accept("compression.type", compression);
        put.accept("batch.size", batchSize);
        put.accept("linger.ms", linger);
        put.accept("buffer.memory", memory);
        put.accept("max.block.ms", maxBlock);
        put.accept("retries", retries);
        put.accept("retry.backoff.ms", backoff);
        put.accept("request.timeout.ms", requestTimeout);
        put.accept("metadata.max.age.ms", metadataAge);
        return settings;
    }
}
