package dev.logwright.conformance;

import static dev.logwright.conformance.RawPartition.EARLIEST;
import static dev.logwright.conformance.RawPartition.LATEST;
import static dev.logwright.conformance.RawPartition.batch;
import static dev.logwright.conformance.RawPartition.offsets;
import static dev.logwright.conformance.RawPartition.records;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.OFFSET_OUT_OF_RANGE;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_LEADER_EPOCH;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;
import static org.apache.kafka.common.protocol.Errors.UNSUPPORTED_VERSION;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderTopic;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reading, and finding offsets, in a partition of two batches: offsets 0 to 2 at times 10, 30 and 20, and then 3. */
class FetchConformanceTest extends Scenarios {
    private RawPartition partition;

    @BeforeEach
    void write() throws Exception {
        partition = createTopic(Map.of("retention.ms", "-1"));
        partition.produce(MemoryRecords.withRecords(Compression.gzip().build(), at(10), at(30), at(20)));
        partition.produce(MemoryRecords.withRecords(Compression.NONE, at(40)));
    }

    @Test
    void aFetchGivesWholeBatches() {
        for (int version = 4; version <= 10; version++) {
            var inside = partition.fetch(version, READ_UNCOMMITTED, wanted -> wanted.setFetchOffset(1));
            softly.assertThat(offsets(inside)).as("version %d", version).containsExactly(0L, 1L, 2L, 3L);
            softly.assertThat(List.of(inside.highWatermark(), inside.lastStableOffset()))
                    .containsOnly(4L);
            softly.assertThat(inside.abortedTransactions()).isNull();
        }
        var tight = partition.fetch(10, READ_UNCOMMITTED, wanted -> wanted.setPartitionMaxBytes(1));
        softly.assertThat(offsets(tight)).as("a limit below the first batch").containsExactly(0L, 1L, 2L);
        softly.assertThat(offsets(partition.fetch(4))).as("at the end").isEmpty();
    }

    @Test
    void aFetchThatCannotBeServedIsRefused() {
        expect("at the end", partition.fetch(4).errorCode(), NONE);
        expect("past the end", partition.fetch(5).errorCode(), OFFSET_OUT_OF_RANGE);
        softly.assertThat(partition.fetch(5).highWatermark())
                .as("the high watermark with an error")
                .isEqualTo(-1);
        expect("a negative offset", partition.fetch(-1).errorCode(), OFFSET_OUT_OF_RANGE);
        expect("no such topic", partition.sibling(name + "x", 0).fetch(0).errorCode(), UNKNOWN_TOPIC_OR_PARTITION);
        expect("no such partition", partition.sibling(name, 1).fetch(0).errorCode(), UNKNOWN_TOPIC_OR_PARTITION);
        var ahead = partition.fetch(10, READ_UNCOMMITTED, wanted -> wanted.setCurrentLeaderEpoch(99));
        expect("a later leader epoch", ahead.errorCode(), UNKNOWN_LEADER_EPOCH);
    }

    @Test
    void anOldVersionMeetsZstd() {
        partition.produce(MemoryRecords.withRecords(Compression.zstd().build(), records("a")));
        expect(
                "version 9",
                partition
                        .fetch(9, READ_UNCOMMITTED, wanted -> wanted.setFetchOffset(4))
                        .errorCode(),
                NONE);
    }

    @Test
    void aTimeFindsTheFirstRecordAtOrAfterIt() {
        softly.assertThat(List.of(EARLIEST, LATEST, 0L, 15L, 30L, 31L, 41L))
                .map(partition::offsetAt)
                .map(found -> found.offset() + " at " + found.timestamp())
                .containsExactly("0 at -1", "4 at -1", "0 at 10", "1 at 30", "1 at 30", "3 at 40", "-1 at -1");
        softly.assertThat(List.of(EARLIEST, LATEST, 15L, 41L))
                .as("leader epochs")
                .map(time -> partition.offsetAt(time).leaderEpoch())
                .containsExactly(differs(0, -1), 0, 0, -1);
        expect(
                "no such partition",
                partition.sibling(name, 1).offsetAt(LATEST).errorCode(),
                UNKNOWN_TOPIC_OR_PARTITION);
        expect("the latest time, which needs version 7", partition.offsetAt(-3).errorCode(), UNSUPPORTED_VERSION);
        var ahead = partition.listOffsets(READ_UNCOMMITTED, wanted -> wanted.setCurrentLeaderEpoch(99));
        expect("a later leader epoch", ahead.errorCode(), UNKNOWN_LEADER_EPOCH);
    }

    @Test
    void theLeadersEpochEndsWhereTheLogDoes() {
        softly.assertThat(List.of(0, 7, -1))
                .map(epoch -> endOf(0, epoch))
                .map(end -> end.leaderEpoch() + " ends at " + end.endOffset())
                .containsExactly("0 ends at 4", "-1 ends at -1", "-1 ends at -1");
        expect("no such partition", endOf(1, 0).errorCode(), UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void deletedRecordsAreOutOfRange() throws Exception {
        expect("deleting past the end", deleteBefore(5), OFFSET_OUT_OF_RANGE);
        expect("deleting before a negative offset", deleteBefore(-2), OFFSET_OUT_OF_RANGE);
        expect("deleting part of a batch", deleteBefore(2), NONE);
        expect("deleting less than before", deleteBefore(1), NONE);
        softly.assertThat(partition.offsetAt(EARLIEST).offset()).isEqualTo(2);
        softly.assertThat(partition.offsetAt(0).offset()).as("by time").isEqualTo(2);
        softly.assertThat(partition.fetch(2).logStartOffset()).isEqualTo(2);
        softly.assertThat(partition.produce(batch("a")).logStartOffset()).isEqualTo(2);
        try (var consumer = consumer(Map.of("auto.offset.reset", "none"))) {
            consumer.assign(List.of(new TopicPartition(name, 0)));
            consumer.seek(new TopicPartition(name, 0), 1);
            softly.assertThatThrownBy(() -> read(consumer, 1)).isInstanceOf(OffsetOutOfRangeException.class);
        }
    }

    private KafkaFuture<Void> deleteBefore(long offset) {
        return admin.deleteRecords(Map.of(new TopicPartition(name, 0), RecordsToDelete.beforeOffset(offset)))
                .all();
    }

    private EpochEndOffset endOf(int index, int epoch) {
        var wanted = new OffsetForLeaderPartition().setPartition(index).setLeaderEpoch(epoch);
        var request = new OffsetForLeaderEpochRequestData().setReplicaId(-1);
        request.topics().add(new OffsetForLeaderTopic().setTopic(name).setPartitions(List.of(wanted)));
        return partition
                .leader()
                .call(3, request, OffsetForLeaderEpochResponseData.class)
                .topics()
                .find(name)
                .partitions()
                .get(0);
    }

    private static SimpleRecord at(long time) {
        return new SimpleRecord(time, new byte[1]);
    }
}
