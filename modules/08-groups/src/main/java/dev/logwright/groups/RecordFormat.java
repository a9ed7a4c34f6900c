package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.wire.message.JoinGroup;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of {@code __consumer_offsets}. They are Kafka's, so its formatters can print the topic.
 *
 * <pre>
 * offset      key    int16 1, string group, string topic, int32 partition
 *             value  int16 4, int64 offset, int32 leader epoch, compact string metadata, int64 time,
 *                    one tagged field: bytes 1, 0, 16 and then the topic's id
 * generation  key    int16 2, string group
 *             value  int16 3, string protocol type, int32 generation, string protocol, string leader, int64 time,
 *                    int32 count, and for each member:
 *                        string id, string instance id, string client id, string host,
 *                        int32 rebalance timeout, int32 session timeout, bytes metadata, bytes assignment
 * </pre>
 *
 * <p>Strings and bytes are as on the wire. The protocol and the leader are null in a generation with no members.
 */
final class RecordFormat {
    private static final short OFFSET_KEY = 1;
    private static final short GENERATION_KEY = 2;
    private static final short OFFSET_VERSION = 4;
    private static final short GENERATION_VERSION = 3;
    private static final int TOPIC_ID_TAG = 0;
    private static final int TOPIC_ID_BYTES = 16;

    private RecordFormat() {}

    static byte[] key(GroupRecord record) {
        var out = new Fields.Writer();
        if (record instanceof GroupRecord.OfOffset offset) {
            out.int16(OFFSET_KEY).string(record.groupId());
            out.string(offset.partition().topic()).int32(offset.partition().partition());
        } else {
            out.int16(GENERATION_KEY).string(record.groupId());
        }
        return out.toBytes();
    }

    static byte @Nullable [] value(GroupRecord record) {
        if (record instanceof GroupRecord.OfOffset offset && offset.value() != null) {
            return write(offset.value());
        } else if (record instanceof GroupRecord.OfGeneration generation && generation.value() != null) {
            return write(generation.value());
        }
        return null;
    }

    /**
     * Reads a record, and keeps no reference to its bytes.
     *
     * @throws IOException if it is not in this format. Passing over it could hand a group a stale offset
     */
    static GroupRecord read(LogRecord record) throws IOException {
        var key = new Fields.Reader(Objects.requireNonNullElse(record.key(), ByteBuffer.allocate(0)));
        ByteBuffer bytes = record.value();
        Fields.Reader value = bytes == null ? null : new Fields.Reader(bytes);
        short kind = key.int16();
        if (kind == OFFSET_KEY) {
            return new GroupRecord.OfOffset(
                    key.string(),
                    new TopicPartition(key.string(), key.int32()),
                    value == null ? null : readOffset(value));
        }
        require("kind of key", kind, GENERATION_KEY);
        return new GroupRecord.OfGeneration(key.string(), value == null ? null : readGeneration(value));
    }

    private static byte[] write(CommittedOffset offset) {
        var out = new Fields.Writer().int16(OFFSET_VERSION);
        out.int64(offset.offset()).int32(offset.leaderEpoch());
        out.compactString(offset.metadata()).int64(offset.committedAt());
        out.varint(1).varint(TOPIC_ID_TAG).varint(TOPIC_ID_BYTES);
        out.int64(offset.topicId().getMostSignificantBits())
                .int64(offset.topicId().getLeastSignificantBits());
        return out.toBytes();
    }

    private static CommittedOffset readOffset(Fields.Reader in) throws IOException {
        require("version of an offset", in.int16(), OFFSET_VERSION);
        return new CommittedOffset(in.int64(), in.int32(), in.compactString(), in.int64(), readTopicId(in));
    }

    private static UUID readTopicId(Fields.Reader in) throws IOException {
        require("number of tagged fields", in.varint(), 1);
        require("tag", in.varint(), TOPIC_ID_TAG);
        require("size of a topic's id", in.varint(), TOPIC_ID_BYTES);
        return new UUID(in.int64(), in.int64());
    }

    private static byte[] write(Generation generation) {
        boolean empty = generation.members().isEmpty();
        var out = new Fields.Writer().int16(GENERATION_VERSION);
        out.string(generation.protocolType()).int32(generation.id());
        out.string(empty ? null : generation.protocolName()).string(empty ? null : generation.leader());
        out.int64(generation.formedAt()).int32(generation.members().size());
        for (Member member : generation.members()) {
            out.string(member.id()).string(member.instanceId());
            out.string(member.clientId()).string(member.clientHost());
            out.int32(member.rebalanceTimeoutMs()).int32(member.sessionTimeoutMs());
            out.bytes(member.metadata(generation.protocolName())).bytes(member.assignment());
        }
        return out.toBytes();
    }

    private static Generation readGeneration(Fields.Reader in) throws IOException {
        require("version of a generation", in.int16(), GENERATION_VERSION);
        String type = in.string();
        var generation = new Generation(in.int32(), type, in.string(), in.string(), in.int64(), List.of());
        var members = new ArrayList<Member>();
        for (int left = in.int32(); left > 0; left--) {
            members.add(readMember(in, generation));
        }
        return generation.withMembers(members);
    }

    private static Member readMember(Fields.Reader in, Generation of) throws IOException {
        String id = in.string();
        String instanceId = in.nullableString();
        String clientId = in.string();
        String host = in.string();
        int rebalanceTimeout = in.int32();
        int sessionTimeout = in.int32();
        var protocols = List.of(new JoinGroup.Protocol(of.protocolName(), in.bytes()));
        return new Member(
                id,
                instanceId,
                clientId,
                host,
                sessionTimeout,
                rebalanceTimeout,
                of.protocolType(),
                protocols,
                in.bytes());
    }

    private static void require(String what, int found, int known) throws IOException {
        if (found != known) {
            throw new IOException("the " + what + " is " + found
                    + ", which this release does not know. If a newer one wrote it, run that one");
        }
    }
}
