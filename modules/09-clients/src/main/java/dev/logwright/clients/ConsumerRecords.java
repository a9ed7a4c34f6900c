package dev.logwright.clients;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** What one poll returned. Each partition's records are in the order of their offsets. */
public final class ConsumerRecords<K, V> implements Iterable<ConsumerRecord<K, V>> {
    private final List<ConsumerRecord<K, V>> records;

    ConsumerRecords(List<ConsumerRecord<K, V>> records) {
        this.records = Collections.unmodifiableList(records);
    }

    public int count() {
        return records.size();
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    @Override
    public Iterator<ConsumerRecord<K, V>> iterator() {
        return records.iterator();
    }
}
