package dev.logwright.clients.mirror;

import dev.logwright.clients.internal.table.CompactedTopic;
import dev.logwright.pubsub.TopicPartition;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints of all mirrors into one cluster, which it keeps in a compacted topic. Both parts are UTF-8 text.
 *
 * <pre>
 * key     1/TOPIC/SOURCE/PARTITION/NAME   the format's version; the source's cluster id; the mirror's name
 * value   a {@link Checkpoint}
 * </pre>
 */
final class Checkpoints implements AutoCloseable {
    static final String TOPIC = "_logwright_mirrors";
    private static final String VERSION = "1";

    private final TreeMap<String, String> stored = new TreeMap<>();
    private final CompactedTopic topic;
    private final String mirror;

    Checkpoints(Map<String, String> adminSettings, String mirror) {
        this.mirror = mirror;
        topic = new CompactedTopic(adminSettings, TOPIC, this::apply);
    }

    void load() {
        topic.catchUp();
        for (String key : stored.keySet()) {
            String version = key.split("/", 2)[0];
            if (version.matches("[1-9]\\d*") && !version.equals(VERSION)) {
                throw new MirrorException(TOPIC + " has a checkpoint in format " + version
                        + ", which needs a newer Logwright: its key is '" + key + "'.");
            }
        }
    }

    /** Says whether any mirror has copied this topic from that cluster. */
    boolean hasCopied(String name, String source) {
        String prefix = prefix(name, source);
        String next = stored.ceilingKey(prefix);
        return next != null && next.startsWith(prefix);
    }

    Optional<Checkpoint> find(TopicPartition partition, String source) {
        String key = key(partition, source);
        return Optional.ofNullable(stored.get(key))
                .map(text -> Checkpoint.parse(text)
                        .orElseThrow(() -> new MirrorException("The record of " + TOPIC + " with the key '" + key
                                + "' is not a checkpoint. Give the mirror a new --name to copy from the beginning.")));
    }

    /** Writes those that have changed, and returns once they are safe. */
    void save(Map<TopicPartition, Checkpoint> checkpoints, String source) {
        var changed = new LinkedHashMap<String, String>();
        checkpoints.forEach((partition, checkpoint) -> changed.put(key(partition, source), checkpoint.text()));
        changed.entrySet().removeAll(stored.entrySet());
        if (!changed.isEmpty()) {
            topic.write(changed);
            stored.putAll(changed);
        }
    }

    @Override
    public void close() {
        topic.close();
    }

    private void apply(String key, @Nullable String value) {
        if (value == null) {
            stored.remove(key);
        } else {
            stored.put(key, value);
        }
    }

    private String key(TopicPartition partition, String source) {
        return prefix(partition.topic(), source) + partition.partition() + "/" + mirror;
    }

    private static String prefix(String topic, String source) {
        return VERSION + "/" + topic + "/" + source + "/";
    }
}
