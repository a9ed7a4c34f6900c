package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.FetchedRecord;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a consumer's deserializers. That is on the thread that polls, where a slow one delays no heartbeat. */
final class Decoder<K, V> {
    private final Deserializer<K> keys;
    private final Deserializer<V> values;

    Decoder(Deserializer<K> keys, Deserializer<V> values) {
        this.keys = requireNonNull(keys, "keyDeserializer");
        this.values = requireNonNull(values, "valueDeserializer");
    }

    /** Stops at a record that cannot be deserialized, and throws only if it is the first, so that no other is lost. */
    Map<TopicPartition, List<ConsumerRecord<K, V>>> decode(Map<TopicPartition, List<FetchedRecord>> fetched) {
        var decoded = new LinkedHashMap<TopicPartition, List<ConsumerRecord<K, V>>>();
        try {
            fetched.forEach((partition, records) -> {
                var results = new ArrayList<ConsumerRecord<K, V>>(records.size());
                decoded.put(partition, results);
                for (FetchedRecord each : records) {
                    results.add(decode(partition, each));
                }
            });
        } catch (ClientFailure failure) {
            decoded.values().removeIf(List::isEmpty);
            if (decoded.isEmpty()) {
                throw new ClientException(failure);
            }
        }
        return decoded;
    }

    private ConsumerRecord<K, V> decode(TopicPartition partition, FetchedRecord fetched) {
        byte[] key = fetched.record().keyBytes();
        byte[] value = fetched.record().valueBytes();
        try {
            return new ConsumerRecord<>(
                    partition,
                    fetched,
                    key == null ? null : keys.deserialize(partition.topic(), key),
                    value == null ? null : values.deserialize(partition.topic(), value));
        } catch (RuntimeException e) {
            throw new ClientFailure(ErrorCode.INVALID_RECORD, e.toString(), e)
                    .prevented("deserialize offset " + fetched.record().offset() + " of " + partition);
        }
    }
}
