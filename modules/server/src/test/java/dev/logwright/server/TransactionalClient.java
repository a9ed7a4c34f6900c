package dev.logwright.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.Produce;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.List;
import java.util.stream.Stream;

/** One transactional producer's requests, about partition 0 of {@code orders} and the group {@code billing}. */
final class TransactionalClient {
    static final String TOPIC = "orders";
    static final String GROUP = "billing";
    static final int TIMEOUT_MILLIS = 10_000;

    long producerId = -1;
    short epoch = -1;
    int timeoutMillis = TIMEOUT_MILLIS;

    private final SimulatedBroker broker;
    private final String id;
    private int sequence;

    TransactionalClient(SimulatedBroker broker, String id) {
        this.broker = broker;
        this.id = id;
    }

    /** Returns a producer that has its first epoch, once any transaction of its predecessor has been aborted. */
    static TransactionalClient started(SimulatedBroker broker, String id) {
        var client = new TransactionalClient(broker, id);
        assertThat(client.init()).isEqualTo(ErrorCode.NONE);
        return client;
    }

    ErrorCode init() {
        var request = new InitProducerId.Request(id, timeoutMillis, producerId, epoch);
        InitProducerId.Response answer = broker.call(InitProducerId.API, request);
        if (answer.error() == ErrorCode.CONCURRENT_TRANSACTIONS) {
            settle();
            answer = broker.call(InitProducerId.API, request);
        }
        if (answer.error() == ErrorCode.NONE) {
            producerId = answer.producerId();
            epoch = answer.producerEpoch();
            sequence = 0;
        }
        return answer.error();
    }

    /** Adds partition 0 of each topic. */
    List<ErrorCode> add(String... topics) {
        List<AddPartitionsToTxn.TopicRequest> wanted = Stream.of(topics)
                .map(topic -> new AddPartitionsToTxn.TopicRequest(topic, List.of(0)))
                .toList();
        return broker
                .call(AddPartitionsToTxn.API, new AddPartitionsToTxn.Request(id, producerId, epoch, wanted))
                .topics()
                .stream()
                .map(topic -> topic.partitions().get(0).error())
                .toList();
    }

    ErrorCode produce(String value) {
        var batch = new BatchBuilder(Compression.NONE)
                .producer(producerId, epoch, sequence)
                .transactional();
        batch.append(broker.loop.wallMillis(), null, value.getBytes(UTF_8));
        var part = new Produce.PartitionRequest(0, Chunk.of(batch.build().buffer()));
        var request =
                new Produce.Request(id, (short) -1, 1000, List.of(new Produce.TopicRequest(TOPIC, List.of(part))));
        ErrorCode error = Requests.only(broker.call(Produce.API, request)).error();
        sequence += error == ErrorCode.NONE ? 1 : 0;
        return error;
    }

    /** Adds the partition and writes to it, which must succeed. */
    void write(String value) {
        assertThat(add(TOPIC)).containsExactly(ErrorCode.NONE);
        assertThat(produce(value)).isEqualTo(ErrorCode.NONE);
    }

    ErrorCode addOffsets() {
        return broker.call(AddOffsetsToTxn.API, new AddOffsetsToTxn.Request(id, producerId, epoch, GROUP))
                .error();
    }

    ErrorCode commitOffset(long offset, String metadata) {
        var part = new TxnOffsetCommit.PartitionRequest(0, offset, -1, metadata);
        var topics = List.of(new TxnOffsetCommit.TopicRequest(TOPIC, List.of(part)));
        var request = new TxnOffsetCommit.Request(id, GROUP, producerId, epoch, -1, "", null, topics);
        return broker.call(TxnOffsetCommit.API, request)
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .error();
    }

    /** Also leaves the markers time to be written. */
    ErrorCode end(boolean commit) {
        ErrorCode error = broker.call(EndTxn.API, new EndTxn.Request(id, producerId, epoch, commit))
                .error();
        settle();
        return error;
    }

    private void settle() {
        broker.loop.advance(500);
    }
}
