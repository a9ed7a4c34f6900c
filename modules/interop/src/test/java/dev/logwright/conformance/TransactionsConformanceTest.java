package dev.logwright.conformance;

import static dev.logwright.conformance.RawPartition.batch;
import static dev.logwright.conformance.RawPartition.offsets;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.protocol.Errors.INVALID_PRODUCER_EPOCH;
import static org.apache.kafka.common.protocol.Errors.INVALID_PRODUCER_ID_MAPPING;
import static org.apache.kafka.common.protocol.Errors.INVALID_RECORD;
import static org.apache.kafka.common.protocol.Errors.INVALID_REQUEST;
import static org.apache.kafka.common.protocol.Errors.INVALID_TRANSACTION_TIMEOUT;
import static org.apache.kafka.common.protocol.Errors.INVALID_TXN_STATE;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.OPERATION_NOT_ATTEMPTED;
import static org.apache.kafka.common.protocol.Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_MEMBER_ID;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;
import static org.apache.kafka.common.protocol.Errors.UNSTABLE_OFFSET_COMMIT;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchResponseData.AbortedTransaction;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionsConformanceTest extends Scenarios {
    private RawPartition partition;
    private RawProducer producer;

    @BeforeEach
    void start() throws Exception {
        partition = createTopic(Map.of());
        Wire coordinator = coordinator(CoordinatorType.TRANSACTION);
        eventually(() -> metadata(coordinator, name, false).topics().find(name).errorCode(), code -> code == 0);
        producer = RawProducer.start(coordinator, name);
    }

    @Test
    void theStockConsumerSeesOnlyWhatTheStockProducerCommitted() throws Exception {
        try (var writer = producer(Map.of("transactional.id", name));
                var reader = consumer(Map.of("isolation.level", "read_committed"))) {
            writer.initTransactions();
            for (String value : List.of("kept", "dropped", "kept")) {
                writer.beginTransaction();
                writer.send(new ProducerRecord<>(name, value)).get();
                if (value.equals("kept")) {
                    writer.commitTransaction();
                } else {
                    writer.abortTransaction();
                }
            }
            reader.assign(List.of(new TopicPartition(name, 0)));
            softly.assertThat(read(reader, 2)).map(ConsumerRecord::offset).containsExactly(0L, 4L);
        }
    }

    @Test
    void anOpenTransactionHoldsReadersUpAndAnAbortedOneIsListed() {
        partition.produce(batch("before"));
        producer.add(name, 0);
        producer.send(partition, 0, "inside");
        partition.produce(batch("after"));
        softly.assertThat(offsets(fetchCommitted(0))).containsExactly(0L);
        softly.assertThat(fetchCommitted(0))
                .extracting("lastStableOffset", "highWatermark", "abortedTransactions")
                .containsExactly(1L, 3L, List.of());
        softly.assertThat(offsets(fetchCommitted(2)))
                .as("past the stable offset")
                .isEmpty();
        softly.assertThat(partition.listOffsets(READ_COMMITTED, wanted -> {}).offset())
                .isOne();

        expect("aborting", producer.abort(), NONE);
        PartitionData all = eventually(() -> fetchCommitted(0), fetched -> fetched.lastStableOffset() == 4);
        softly.assertThat(offsets(all)).containsExactly(0L, 1L, 2L, 3L);
        softly.assertThat(all.abortedTransactions())
                .containsExactly(
                        new AbortedTransaction().setProducerId(producer.id()).setFirstOffset(1));
    }

    @Test
    void aDecisionCanBeRepeatedAndNotChanged() {
        expect("committing nothing", producer.commit(), INVALID_TXN_STATE);
        expect("aborting nothing", producer.abort(), INVALID_TXN_STATE);
        expect("a batch before its partition is added", producer.send(partition, 0, "a"), INVALID_TXN_STATE);
        expect("adding", producer.add(name, 0), NONE);
        expect("a batch", producer.send(partition, 0, "a"), NONE);
        var outside = new RawProducer(producer.coordinator(), null, producer.id(), producer.epoch());
        expect("a batch outside the open transaction", outside.send(partition, 1, "b"), INVALID_TXN_STATE);
        var marker = MemoryRecords.withEndTransactionMarker(
                producer.id(), producer.epoch(), new EndTransactionMarker(ControlRecordType.COMMIT, 0));
        expect(
                "a marker from a client",
                partition
                        .produce(7, marker, request -> request.setTransactionalId(name))
                        .errorCode(),
                INVALID_RECORD);
        expect("committing", producer.commit(), NONE);
        expect("committing again", producer.commit(), NONE);
        expect("aborting after that", producer.abort(), INVALID_TXN_STATE);
        eventually(() -> fetchCommitted(0).lastStableOffset(), stable -> stable == 2);
        expect("a late batch", producer.send(partition, 1, "b"), INVALID_TXN_STATE);
    }

    @Test
    void aBadRequestIsRefused() {
        expect(
                "no timeout",
                producer.init(request -> request.setTransactionTimeoutMs(0)).errorCode(),
                INVALID_TRANSACTION_TIMEOUT);
        expect(
                "a long timeout",
                producer.init(request -> request.setTransactionTimeoutMs(900_001))
                        .errorCode(),
                INVALID_TRANSACTION_TIMEOUT);
        expect(
                "an empty id",
                producer.init(request -> request.setTransactionalId("")).errorCode(),
                INVALID_REQUEST);
        expect(
                "an id without an epoch",
                producer.inEpoch(-1).init(request -> {}).errorCode(),
                INVALID_REQUEST);
        expect("no such partition", producer.add(name, 1), UNKNOWN_TOPIC_OR_PARTITION);
        expect("a good partition beside it", producer.add(name, 0, 1), OPERATION_NOT_ATTEMPTED);
        var stranger = new RawProducer(producer.coordinator(), name, producer.id() + 1, producer.epoch());
        expect("another producer id adding", stranger.add(name, 0), INVALID_PRODUCER_ID_MAPPING);
        expect("another producer id sending", stranger.send(partition, 0, "a"), INVALID_PRODUCER_ID_MAPPING);
        expect("another producer id committing", stranger.commit(), INVALID_PRODUCER_ID_MAPPING);
        expect("a later epoch", producer.inEpoch(9).add(name, 0), INVALID_PRODUCER_EPOCH);
        expect(
                "a batch with no transactional id",
                partition.produce(producer.batch(0, "a")).errorCode(),
                TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
    }

    @Test
    void aSuccessorFencesTheZombieAndAbortsItsTransaction() {
        producer.add(name, 0);
        producer.send(partition, 0, "a");
        RawProducer successor = RawProducer.start(producer.coordinator(), name);
        softly.assertThat(successor).isEqualTo(producer.inEpoch(2));
        softly.assertThat(fetchCommitted(0).abortedTransactions()).hasSize(1);
        expect("its batch", producer.send(partition, 1, "b"), INVALID_PRODUCER_EPOCH);
        expect("its adding", producer.add(name, 0), INVALID_PRODUCER_EPOCH);
        expect("its commit", producer.commit(), INVALID_PRODUCER_EPOCH);
        expect("its asking for a new epoch", producer.init(request -> {}).errorCode(), INVALID_PRODUCER_EPOCH);
        softly.assertThat(successor.bumped()).as("a new epoch").isEqualTo(producer.inEpoch(3));
        softly.assertThat(successor.bumped()).as("a retry of that").isEqualTo(producer.inEpoch(3));
    }

    @Test
    void offsetsAreUnstableUntilTheirTransactionEnds() {
        RawGroup group = RawGroup.loaded(coordinator(CoordinatorType.GROUP), name);
        expect("before the group is added", producer.commitOffset(group, 5, request -> {}), INVALID_TXN_STATE);
        expect("adding the group", producer.add(group), NONE);
        expect("an offset", producer.commitOffset(group, 5, request -> {}), NONE);
        expect(
                "a stranger's",
                producer.commitOffset(
                        group, 6, request -> request.setMemberId("nobody").setGenerationIdOrMemberEpoch(1)),
                UNKNOWN_MEMBER_ID);
        expect("a stable read", group.committed(true).errorCode(), UNSTABLE_OFFSET_COMMIT);
        softly.assertThat(group.committed(false).committedOffset()).isEqualTo(-1);
        producer.commit();
        softly.assertThat(stableOffset(group)).isEqualTo(5);

        producer.add(group);
        expect("an offset to be aborted", producer.commitOffset(group, 9, request -> {}), NONE);
        RawProducer.start(producer.coordinator(), name);
        softly.assertThat(stableOffset(group)).isEqualTo(5);
        expect("a zombie's offset", producer.commitOffset(group, 9, request -> {}), INVALID_PRODUCER_EPOCH);
        expect("a zombie's adding", producer.add(group), INVALID_PRODUCER_EPOCH);
    }

    private PartitionData fetchCommitted(long offset) {
        return partition.fetch(10, READ_COMMITTED, wanted -> wanted.setFetchOffset(offset));
    }

    private static long stableOffset(RawGroup group) {
        return eventually(() -> group.committed(true), answer -> answer.errorCode() == NONE.code())
                .committedOffset();
    }
}
