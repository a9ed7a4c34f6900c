package dev.logwright.clients.mirror;

import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.ProducerSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to copy, and between which clusters.
 *
 * @param name tells this mirror's checkpoints from those of others between the same clusters
 * @param source settings of the consumer
 * @param target settings of the producer
 * @param topics topics that must exist in the source
 * @param pattern further topics, which may come and go
 * @param replicationFactor for the topics that the mirror makes; -1 is the source's, as far as there are brokers
 * @param skipDeleted whether to report and go on, when the source has deleted records that were not yet copied
 */
public record MirrorSettings(
        String name,
        Map<String, String> source,
        Map<String, String> target,
        List<String> topics,
        @Nullable Pattern pattern,
        int replicationFactor,
        long checkpointMillis,
        long refreshMillis,
        boolean skipDeleted) {
    private static final List<String> OF_ANY_CLIENT = List.of(
            "bootstrap.servers", "client.id", "request.timeout.ms", "retry.backoff.ms", "default.api.timeout.ms");

    /** Large enough that the target's own limit decides which records fit. */
    private static final int MAX_REQUEST_BYTES = 30 << 20;

    /** A mirror has records in plenty, so it polls and sends them in larger helpings than other clients do. */
    private static final int BATCH_BYTES = 256 << 10;

    private static final int POLL_RECORDS = 5_000;

    public MirrorSettings {
        String acks = target.getOrDefault("acks", "all");
        if (!acks.equals("all") && !acks.equals("-1")) {
            throw new IllegalArgumentException("acks cannot be " + acks + ": only with all does a mirror lose nothing");
        }
        if (target.containsKey("transactional.id")) {
            throw new IllegalArgumentException(
                    "a mirror does not write in transactions, so it takes no transactional.id");
        }
        if (topics.contains(Checkpoints.TOPIC)) {
            throw new IllegalArgumentException(Checkpoints.TOPIC + " cannot be copied: it belongs to its own cluster");
        }
        // Called only to refuse a bad setting now, before anything has been started.
        ConsumerSettings.of(consumer(source));
        ProducerSettings.of(producer(target));
    }

    boolean includes(String topic) {
        return topics.contains(topic)
                || (pattern != null && pattern.matcher(topic).matches() && !topic.equals(Checkpoints.TOPIC));
    }

    static Map<String, String> consumer(Map<String, String> source) {
        var settings = new TreeMap<>(source);
        settings.putIfAbsent("max.poll.records", String.valueOf(POLL_RECORDS));
        // A copy has no markers, so an aborted record would pass for a committed one.
        settings.putIfAbsent("isolation.level", "read_committed");
        // A reset would pass over deleted records without a word.
        settings.put("auto.offset.reset", "none");
        return settings;
    }

    static Map<String, String> producer(Map<String, String> target) {
        var settings = new TreeMap<>(target);
        settings.putIfAbsent("max.request.size", String.valueOf(MAX_REQUEST_BYTES));
        settings.putIfAbsent("batch.size", String.valueOf(BATCH_BYTES));
        settings.remove("default.api.timeout.ms");
        return settings;
    }

    static Map<String, String> admin(Map<String, String> client) {
        var settings = new TreeMap<>(client);
        settings.keySet().retainAll(OF_ANY_CLIENT);
        return settings;
    }
}
