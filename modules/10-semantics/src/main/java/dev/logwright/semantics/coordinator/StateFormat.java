package dev.logwright.semantics.coordinator;

import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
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
    private static final int FIXED_VALUE_BYTES = 47;

    private StateFormat() {}

    static byte[] key(String transactionalId) {
        byte[] id = transactionalId.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(2 * Short.BYTES + id.length)
                .putShort(VERSION)
                .putShort((short) id.length)
                .put(id)
                .array();
    }

    static byte[] value(Transaction state) {
        Map<String, List<Integer>> byTopic = new TreeMap<>();
        state.partitions()
                .forEach(id -> byTopic.computeIfAbsent(id.topic(), none -> new ArrayList<>())
                        .add(id.partition()));
        // Topics' names are ASCII, so their lengths are their sizes.
        int listed = byTopic.keySet().stream()
                .mapToInt(topic -> Short.BYTES + topic.length() + Integer.BYTES)
                .sum();
        ByteBuffer out = ByteBuffer.allocate(
                FIXED_VALUE_BYTES + listed + Integer.BYTES * state.partitions().size());
        out.putShort(VERSION)
                .putLong(state.owner().producerId())
                .putShort(state.owner().epoch());
        out.putInt(state.timeoutMillis()).put(state.status().code()).putInt(byTopic.size());
        byTopic.forEach((topic, partitions) -> {
            out.putShort((short) topic.length())
                    .put(topic.getBytes(StandardCharsets.US_ASCII))
                    .putInt(partitions.size());
            partitions.forEach(out::putInt);
        });
        out.putLong(state.updatedAt()).putLong(state.startedAt());
        return out.putLong(state.formerOwner().producerId())
                .putShort(state.formerOwner().epoch())
                .array();
    }

    static String readKey(ByteBuffer in) throws IOException {
        requireVersion(in);
        return string(in);
    }

    static Transaction readValue(ByteBuffer in) throws IOException {
        requireVersion(in);
        var owner = new Identity(in.getLong(), in.getShort());
        int timeoutMillis = in.getInt();
        Status status = Status.of(in.get());
        var partitions = new TreeSet<TopicPartition>();
        for (int topics = in.getInt(); topics > 0; topics--) {
            String topic = string(in);
            for (int count = in.getInt(); count > 0; count--) {
                partitions.add(new TopicPartition(topic, in.getInt()));
            }
        }
        long updatedAt = in.getLong();
        long startedAt = in.getLong();
        var formerOwner = new Identity(in.getLong(), in.getShort());
        return new Transaction(owner, formerOwner, timeoutMillis, status, partitions, startedAt, updatedAt);
    }

    private static void requireVersion(ByteBuffer in) throws IOException {
        short version = in.getShort();
        if (version != VERSION) {
            throw new IOException("the record has the format version " + version + ", which is from a newer release");
        }
    }

    private static String string(ByteBuffer in) {
        var bytes = new byte[in.getShort()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
