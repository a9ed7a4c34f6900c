package dev.logwright.semantics.coordinator;

import dev.logwright.groups.Fields;
import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The records of {@code __transaction_state}. They are Kafka's version 0, so that its tools can read them, with the former
 * owner added at the end. A string is its length in 2 bytes and then UTF-8; a list is its length in 4 and then its items.
 *
 * <pre>
 * key    version (2), transactional id
 * value  version (2), producer id (8), epoch (2), timeout (4), status (1), list of [topic, list of partition (4)],
 *        updated at (8), started at (8), former producer id (8), former epoch (2)
 * </pre>
 */
final class StateFormat {
    private static final short VERSION = 0;

    private StateFormat() {}

    static byte[] key(String transactionalId) {
        return new Fields.Writer().int16(VERSION).string(transactionalId).toBytes();
    }

    static byte[] value(Transaction state) {
        Map<String, List<Integer>> byTopic = new TreeMap<>();
        state.partitions()
                .forEach(id -> byTopic.computeIfAbsent(id.topic(), none -> new ArrayList<>())
                        .add(id.partition()));
        var out = new Fields.Writer().int16(VERSION);
        out.int64(state.owner().producerId()).int16(state.owner().epoch());
        out.int32(state.timeoutMillis()).int8(state.status().code()).int32(byTopic.size());
        byTopic.forEach((topic, partitions) -> {
            out.string(topic).int32(partitions.size());
            partitions.forEach(out::int32);
        });
        out.int64(state.updatedAt()).int64(state.startedAt());
        out.int64(state.formerOwner().producerId()).int16(state.formerOwner().epoch());
        return out.toBytes();
    }

    static String readKey(ByteBuffer bytes) throws IOException {
        var in = new Fields.Reader(bytes);
        requireVersion(in);
        return in.string();
    }

    static Transaction readValue(ByteBuffer bytes) throws IOException {
        var in = new Fields.Reader(bytes);
        requireVersion(in);
        var owner = new Identity(in.int64(), in.int16());
        int timeoutMillis = in.int32();
        Status status = Status.of(in.int8());
        var partitions = new TreeSet<TopicPartition>();
        for (int topics = in.int32(); topics > 0; topics--) {
            String topic = in.string();
            for (int count = in.int32(); count > 0; count--) {
                partitions.add(new TopicPartition(topic, in.int32()));
            }
        }
        long updatedAt = in.int64();
        long startedAt = in.int64();
        var formerOwner = new Identity(in.int64(), in.int16());
        return new Transaction(owner, formerOwner, timeoutMillis, status, partitions, startedAt, updatedAt);
    }

    private static void requireVersion(Fields.Reader in) throws IOException {
        short version = in.int16();
        if (version != VERSION) {
            throw new IOException("the record has the format version " + version + ", which is from a newer release");
        }
    }
}
