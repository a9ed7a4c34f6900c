package dev.logwright.conformance;

import static org.apache.kafka.common.protocol.Errors.CONCURRENT_TRANSACTIONS;
import static org.apache.kafka.common.protocol.Errors.COORDINATOR_LOAD_IN_PROGRESS;
import static org.apache.kafka.common.protocol.Errors.COORDINATOR_NOT_AVAILABLE;
import static org.apache.kafka.common.protocol.Errors.NOT_COORDINATOR;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.AddOffsetsToTxnRequestData;
import org.apache.kafka.common.message.AddOffsetsToTxnResponseData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.EndTxnResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData.TxnOffsetCommitRequestPartition;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData.TxnOffsetCommitRequestTopic;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** One producer's requests. Those to its coordinator are repeated for as long as the answer only means "not yet". */
record RawProducer(Wire coordinator, String transactionalId, long id, short epoch) {
    private static final Set<Errors> NOT_YET =
            Set.of(CONCURRENT_TRANSACTIONS, COORDINATOR_LOAD_IN_PROGRESS, COORDINATOR_NOT_AVAILABLE, NOT_COORDINATOR);

    static RawProducer start(Wire coordinator, String transactionalId) {
        return new RawProducer(coordinator, transactionalId, -1, (short) -1).bumped();
    }

    RawProducer bumped() {
        InitProducerIdResponseData given = init(request -> {});
        Errors.forCode(given.errorCode()).maybeThrow();
        return new RawProducer(coordinator, transactionalId, given.producerId(), given.producerEpoch());
    }

    RawProducer inEpoch(int other) {
        return new RawProducer(coordinator, transactionalId, id, (short) other);
    }

    InitProducerIdResponseData init(Consumer<InitProducerIdRequestData> edit) {
        var request = new InitProducerIdRequestData()
                .setTransactionalId(transactionalId)
                .setTransactionTimeoutMs(60_000)
                .setProducerId(id)
                .setProducerEpoch(epoch);
        edit.accept(request);
        return Scenarios.eventually(
                () -> coordinator.call(3, request, InitProducerIdResponseData.class),
                answer -> isFinal(answer.errorCode()));
    }

    MemoryRecords batch(int sequence, String... values) {
        return transactionalId == null
                ? MemoryRecords.withIdempotentRecords(
                        Compression.NONE, id, epoch, sequence, RawPartition.records(values))
                : MemoryRecords.withTransactionalRecords(
                        Compression.NONE, id, epoch, sequence, RawPartition.records(values));
    }

    short send(RawPartition partition, int sequence, String... values) {
        return partition
                .produce(7, batch(sequence, values), request -> request.setTransactionalId(transactionalId))
                .errorCode();
    }

    /** Returns the answer for the first of the partitions. */
    short add(String topic, Integer... partitions) {
        var request = new AddPartitionsToTxnRequestData()
                .setV3AndBelowTransactionalId(transactionalId)
                .setV3AndBelowProducerId(id)
                .setV3AndBelowProducerEpoch(epoch);
        request.v3AndBelowTopics()
                .add(new AddPartitionsToTxnTopic().setName(topic).setPartitions(List.of(partitions)));
        return settled(() -> coordinator
                .call(1, request, AddPartitionsToTxnResponseData.class)
                .resultsByTopicV3AndBelow()
                .find(topic)
                .resultsByPartition()
                .find(partitions[0])
                .partitionErrorCode());
    }

    short add(RawGroup group) {
        var request = new AddOffsetsToTxnRequestData()
                .setTransactionalId(transactionalId)
                .setProducerId(id)
                .setProducerEpoch(epoch)
                .setGroupId(group.id());
        return settled(() ->
                coordinator.call(1, request, AddOffsetsToTxnResponseData.class).errorCode());
    }

    short commitOffset(RawGroup group, long offset, Consumer<TxnOffsetCommitRequestData> edit) {
        var partition = new TxnOffsetCommitRequestPartition().setCommittedOffset(offset);
        var request = new TxnOffsetCommitRequestData()
                .setTransactionalId(transactionalId)
                .setProducerId(id)
                .setProducerEpoch(epoch)
                .setGroupId(group.id())
                .setTopics(List.of(
                        new TxnOffsetCommitRequestTopic().setName(group.id()).setPartitions(List.of(partition))));
        edit.accept(request);
        return settled(() -> group.coordinator()
                .call(3, request, TxnOffsetCommitResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode());
    }

    short commit() {
        return end(true);
    }

    short abort() {
        return end(false);
    }

    private short end(boolean commit) {
        var request = new EndTxnRequestData()
                .setTransactionalId(transactionalId)
                .setProducerId(id)
                .setProducerEpoch(epoch)
                .setCommitted(commit);
        return settled(
                () -> coordinator.call(1, request, EndTxnResponseData.class).errorCode());
    }

    private static short settled(Callable<Short> request) {
        return Scenarios.eventually(request, RawProducer::isFinal);
    }

    private static boolean isFinal(short code) {
        return !NOT_YET.contains(Errors.forCode(code));
    }
}
