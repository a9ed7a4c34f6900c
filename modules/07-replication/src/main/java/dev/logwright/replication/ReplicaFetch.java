package dev.logwright.replication;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/** A follower's request for more. It is also its only acknowledgement: to ask for an offset is to have all before it. */
final class ReplicaFetch {
    static final Api<Request, Response> API = Api.of(
                    1010, "ReplicaFetch", new VersionRange(0, 0), Api.NEVER_FLEXIBLE, Request.class, Response.class)
            .unadvertised();

    static final long NEW_SESSION = 0;

    private ReplicaFetch() {}

    /**
     * Adds positions to a {@link FetchSession}, and asks for the answers that are ready.
     *
     * @param sessionId from the last response, or {@link #NEW_SESSION} if every position sent so far has been answered
     * @param maxWaitMs how long a new session lasts
     * @param maxBytes for each partition
     */
    record Request(Credentials follower, long sessionId, int maxWaitMs, int maxBytes, List<Position> positions) {}

    /**
     * How a follower's log of one partition stands.
     *
     * @param leaderEpoch the one in which it believes that it is following
     * @param last the epoch of its last batch, and its log end
     * @param cleanedOffset how far it has compacted
     */
    record Position(
            TopicPartition partition,
            UUID topicId,
            int leaderEpoch,
            EpochEnd last,
            long startOffset,
            long cleanedOffset) {}

    /** Each position is answered once: in this response, or in a later one of the same session. */
    record Response(ErrorCode error, long sessionId, List<PartitionAnswer> answers) {
        static Response refusing(ErrorCode error) {
            return new Response(error, NEW_SESSION, List.of());
        }
    }

    record PartitionAnswer(TopicPartition partition, Answer answer) {}

    /**
     * The leader's answer for one partition.
     *
     * @param error {@code OFFSET_OUT_OF_RANGE} if the two logs have nothing in common, so that the follower must start
     *     again at {@code startOffset}
     * @param objection {@link #NO_OBJECTION}, or else what the follower needs in order to cut its log
     * @param cleanedByAll how far every replica has compacted
     * @param payload read it as {@link #producers} if the follower must start again, and otherwise as {@link #batches}
     */
    record Answer(
            ErrorCode error,
            EpochEnd objection,
            long startOffset,
            long highWatermark,
            long cleanedByAll,
            Chunk payload) {
        static final EpochEnd NO_OBJECTION = new EpochEnd(EpochEnd.NO_EPOCH, -1);

        static Answer refusing(ErrorCode error) {
            return new Answer(error, NO_OBJECTION, -1, -1, -1, Chunk.EMPTY);
        }

        static Answer startAgainAt(long startOffset, String producers) {
            return new Answer(
                    ErrorCode.OFFSET_OUT_OF_RANGE,
                    NO_OBJECTION,
                    startOffset,
                    -1,
                    -1,
                    Chunk.of(UTF_8.encode(producers)));
        }

        static Answer objecting(EpochEnd objection) {
            return new Answer(ErrorCode.NONE, objection, -1, -1, -1, Chunk.EMPTY);
        }

        boolean hasObjection() {
            return !objection.equals(NO_OBJECTION);
        }

        List<RecordBatch> batches() {
            return RecordBatch.split(received());
        }

        /** Describes the producers of the records before {@code startOffset}, which the follower will never see. */
        String producers() {
            return UTF_8.decode(received()).toString();
        }

        /** The leader sends a range of a file, but what comes off the wire is always in memory. */
        private ByteBuffer received() {
            return ((Chunk.Bytes) payload).buffer();
        }
    }
}
