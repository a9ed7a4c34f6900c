package dev.logwright.clients;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one poll returned. Each partition's records are in the order of their offsets. */
public final class ConsumerRecords<K, V> implements Iterable<ConsumerRecord<K, V>> {
    private final Map<TopicPartition, List<ConsumerRecord<K, V>>> records;

    /** No partition's list is empty. */
    ConsumerRecords(Map<TopicPartition, List<ConsumerRecord<K, V>>> records) {
        this.records = Collections.unmodifiableMap(records);
    }

    public int count() {
        return records.values().stream().mapToInt(List::size).sum();
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    /** Returns the partitions that have records here. */
    public Set<TopicPartition> partitions() {
        return records.keySet();
    }

    public List<ConsumerRecord<K, V>> records(TopicPartition partition) {
        return Collections.unmodifiableList(records.getOrDefault(partition, List.of()));
    }

    /** Returns what to commit once all these records have been processed. */
    public Map<TopicPartition, OffsetAndMetadata> nextOffsets() {
        var offsets = new LinkedHashMap<TopicPartition, OffsetAndMetadata>();
        records.forEach((partition, list) -> {
            ConsumerRecord<K, V> last = list.get(list.size() - 1);
            offsets.put(partition, new OffsetAndMetadata(last.offset() + 1, last.leaderEpoch(), ""));
        });
        return offsets;
    }

    @Override
    public Iterator<ConsumerRecord<K, V>> iterator() {
        var all = new ArrayList<ConsumerRecord<K, V>>();
        records.values().forEach(all::addAll);
        return Collections.unmodifiableList(all).iterator();
    }
}
