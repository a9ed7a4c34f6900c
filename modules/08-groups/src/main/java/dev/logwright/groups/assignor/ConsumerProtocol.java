package dev.logwright.groups.assignor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.groups.Fields;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The bytes that consumers send each other through the coordinator, which passes them on unchanged.
 *
 * <pre>
 * subscription                           assignment
 *   int16       version                    int16       version
 *   [string]    topics                     partitions  assigned
 *   bytes       user data                  bytes       user data
 *   partitions  owned        from 1
 *   int32       generation   from 2      partitions = [string topic, [int32] numbers]
 *   string      rack         from 3
 * </pre>
 *
 * <p>A string has an int16 length, and bytes and [arrays] an int32 one; -1 means null. Each version only adds fields at
 * the end, so a reader takes what it knows of a newer one. User data belongs to the assignor: the cooperative sticky
 * one's is the generation as an int32, from the days before that had a field.
 */
public final class ConsumerProtocol {
    /** The protocol type of a group of consumers. */
    public static final String TYPE = "consumer";

    private static final short VERSION = 3;
    private static final int NO_USER_DATA = -1;

    private ConsumerProtocol() {}

    public static ByteBuffer writeSubscription(Subscription subscription, Strategy strategy) {
        var out = new Fields.Writer().int16(VERSION).int32(subscription.topics().size());
        subscription.topics().stream().sorted().forEach(out::string);
        if (strategy.isCooperative()) {
            out.int32(Integer.BYTES).int32(subscription.generation());
        } else {
            out.int32(NO_USER_DATA);
        }
        writePartitions(out, subscription.owned());
        out.int32(subscription.generation());
        out.string(null); // No rack.
        return ByteBuffer.wrap(out.toBytes());
    }

    /** Throws {@link ProtocolException} if the bytes are no subscription. */
    public static Subscription readSubscription(ByteBuffer bytes) {
        return read(bytes, "subscription", in -> {
            short version = in.getShort();
            List<String> topics = readArray(in, ConsumerProtocol::readString);
            ByteBuffer userData = ByteBuffer.wrap(readBytes(in, in.getInt()));
            List<TopicPartition> owned = version >= 1 ? readPartitions(in) : List.of();
            if (version >= 2) {
                return new Subscription(topics, owned, in.getInt());
            }
            return new Subscription(topics, owned, userData.remaining() == Integer.BYTES ? userData.getInt() : -1);
        });
    }

    public static ByteBuffer writeAssignment(List<TopicPartition> partitions) {
        var out = new Fields.Writer().int16(VERSION);
        writePartitions(out, partitions);
        return ByteBuffer.wrap(out.int32(NO_USER_DATA).toBytes());
    }

    /** No bytes at all stand for no partitions. Throws {@link ProtocolException} if the bytes are no assignment. */
    public static List<TopicPartition> readAssignment(ByteBuffer bytes) {
        if (!bytes.hasRemaining()) {
            return List.of();
        }
        return read(bytes, "assignment", in -> {
            short unusedVersion = in.getShort();
            return readPartitions(in);
        });
    }

    private static void writePartitions(Fields.Writer out, List<TopicPartition> partitions) {
        var byTopic = new TreeMap<String, TreeSet<Integer>>();
        partitions.forEach(each ->
                byTopic.computeIfAbsent(each.topic(), topic -> new TreeSet<>()).add(each.partition()));
        out.int32(byTopic.size());
        byTopic.forEach((topic, numbers) -> {
            out.string(topic).int32(numbers.size());
            numbers.forEach(out::int32);
        });
    }

    private static <T> T read(ByteBuffer bytes, String what, Function<ByteBuffer, T> reader) {
        try {
            return reader.apply(bytes.duplicate());
        } catch (BufferUnderflowException e) {
            throw new ProtocolException("a consumer's " + what + " of " + bytes.remaining() + " bytes ends too soon");
        }
    }

    private static List<TopicPartition> readPartitions(ByteBuffer in) {
        List<List<TopicPartition>> byTopic = readArray(in, entry -> {
            String topic = readString(entry);
            return readArray(entry, number -> new TopicPartition(topic, number.getInt()));
        });
        return byTopic.stream().flatMap(List::stream).toList();
    }

    private static <T> List<T> readArray(ByteBuffer in, Function<ByteBuffer, T> element) {
        var elements = new ArrayList<T>();
        for (int left = in.getInt(); left > 0; left--) {
            elements.add(element.apply(in));
        }
        return elements;
    }

    private static String readString(ByteBuffer in) {
        return new String(readBytes(in, in.getShort()), UTF_8);
    }

    /** Reads null as empty, and checks a length before it spends memory on it. */
    private static byte[] readBytes(ByteBuffer in, int length) {
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[Math.max(0, length)];
        in.get(bytes);
        return bytes;
    }
}
