package dev.logwright.server.settings;

import static dev.logwright.broker.settings.ValueType.BOOLEAN;
import static dev.logwright.broker.settings.ValueType.TEXT;
import static dev.logwright.broker.settings.ValueType.intBetween;
import static dev.logwright.broker.settings.ValueType.intFrom;
import static dev.logwright.broker.settings.ValueType.longFrom;

import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.ValueType;
import java.util.List;
import java.util.Optional;

/** Every setting of the broker itself. {@link TopicDefaults} has those that stand for a topic's. */
public final class BrokerSettings {
    static final ValueType<String> OPTIONAL_TEXT = new ValueType<>("some text, or nothing", Optional::of);

    public static final Setting<Integer> BROKER_ID =
            new Setting<>("broker.id", intFrom(0), "0", "This broker's number. node.id is another name for it.");
    public static final Setting<String> LOG_DIRS = new Setting<>(
            "log.dirs", TEXT, "/tmp/kafka-logs", "The one directory for all data. log.dir is another name for it.");
    static final Setting<String> LISTENERS = new Setting<>(
            "listeners", TEXT, "PLAINTEXT://127.0.0.1:9092", "Where to accept clients. Port 0 takes any free one.");
    static final Setting<String> ADVERTISED_LISTENERS = new Setting<>(
            "advertised.listeners", OPTIONAL_TEXT, "", "Where clients are told to connect, if not to the listener.");
    public static final Setting<String> BROKER_RACK = new Setting<>(
            "broker.rack",
            OPTIONAL_TEXT,
            "",
            "Where this broker stands. A partition's replicas are spread over racks.");
    public static final Setting<Boolean> AUTO_CREATE_TOPICS = new Setting<>(
            "auto.create.topics.enable", BOOLEAN, "true", "Whether asking about an unknown topic creates it.");
    public static final Setting<Boolean> DELETE_TOPICS =
            new Setting<>("delete.topic.enable", BOOLEAN, "true", "Whether topics can be deleted.");
    public static final Setting<Integer> NUM_PARTITIONS =
            new Setting<>("num.partitions", intFrom(1), "1", "Partitions of a topic whose creator does not say.");
    public static final Setting<Integer> DEFAULT_REPLICATION_FACTOR = new Setting<>(
            "default.replication.factor",
            intBetween(1, Short.MAX_VALUE),
            "1",
            "Replicas of a topic whose creator does not say.");
    public static final Setting<Long> RETENTION_CHECK_INTERVAL_MS = new Setting<>(
            "log.retention.check.interval.ms", longFrom(1), "300000", "How often to look for segments to delete.");
    public static final Setting<Boolean> CLEANER_ENABLE =
            new Setting<>("log.cleaner.enable", BOOLEAN, "true", "Whether compaction runs at all.");
    public static final Setting<Long> CLEANER_BACKOFF_MS = new Setting<>(
            "log.cleaner.backoff.ms", longFrom(0), "15000", "The pause between two searches for logs to compact.");
    public static final Setting<Integer> FETCH_MAX_BYTES = new Setting<>(
            "fetch.max.bytes",
            intBetween(1024, 1 << 30),
            "57671680",
            "The most that one fetch returns, whatever it asks.");
    public static final Setting<Integer> REQUEST_MAX_BYTES = new Setting<>(
            "socket.request.max.bytes",
            intFrom(1),
            "104857600",
            "The largest request; never more than queued.max.request.bytes.");
    public static final Setting<Long> QUEUED_REQUEST_BYTES = new Setting<>(
            "queued.max.request.bytes",
            longFrom(-1),
            "-1",
            "Memory for all unanswered requests together; at most, and by default, a quarter of the heap.");
    public static final Setting<Integer> MAX_CONNECTIONS =
            new Setting<>("max.connections", intFrom(0), "10000", "Open connections, from everywhere.");
    public static final Setting<Integer> MAX_CONNECTIONS_PER_IP =
            new Setting<>("max.connections.per.ip", intFrom(0), "5000", "Open connections from one address.");
    public static final Setting<Long> CONNECTIONS_MAX_IDLE_MS = new Setting<>(
            "connections.max.idle.ms",
            longFrom(-1),
            "600000",
            "Close a connection that completes no request for this long; -1 is never.");
    public static final Setting<Integer> MAX_PARTITIONS = new Setting<>(
            "logwright.max.partitions",
            intFrom(1),
            "5000",
            "Partitions of all topics together. Kafka has no such limit.");
    public static final Setting<Long> PRODUCER_EXPIRY_MS = new Setting<>(
            "producer.id.expiration.ms",
            longFrom(1),
            "86400000",
            "Forget an idempotent producer that is idle for this long.");
    public static final Setting<Integer> MAX_PRODUCERS = new Setting<>(
            "logwright.max.producers",
            intBetween(1, 100_000),
            "50000",
            "Idempotent producers remembered, each counted once for each partition. Kafka has no such limit.");

    public static final List<Setting<?>> ALL = List.of(
            BROKER_ID,
            LOG_DIRS,
            LISTENERS,
            ADVERTISED_LISTENERS,
            BROKER_RACK,
            AUTO_CREATE_TOPICS,
            DELETE_TOPICS,
            NUM_PARTITIONS,
            DEFAULT_REPLICATION_FACTOR,
            RETENTION_CHECK_INTERVAL_MS,
            CLEANER_ENABLE,
            CLEANER_BACKOFF_MS,
            FETCH_MAX_BYTES,
            REQUEST_MAX_BYTES,
            QUEUED_REQUEST_BYTES,
            MAX_CONNECTIONS,
            MAX_CONNECTIONS_PER_IP,
            CONNECTIONS_MAX_IDLE_MS,
            MAX_PARTITIONS,
            PRODUCER_EXPIRY_MS,
            MAX_PRODUCERS);

    private BrokerSettings() {}
}
