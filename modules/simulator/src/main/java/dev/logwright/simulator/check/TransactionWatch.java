package dev.logwright.simulator.check;

import dev.logwright.broker.catalog.Topic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.World;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.Produce;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Pieces transactions together from the requests and responses on the network (H6). A request belongs to the transaction
 * that its producer was in when it was sent, however late it arrives.
 */
final class TransactionWatch {
    private record Producer(long id, short epoch) {}

    private final Trace trace;
    private final Replicas replicas;
    private final List<Transaction> all = new ArrayList<>();
    private final Map<Producer, Transaction> latest = new LinkedHashMap<>();
    private final Map<Long, Short> highestEpochs = new LinkedHashMap<>();

    TransactionWatch(World world, Replicas replicas) {
        this.trace = world.trace();
        this.replicas = replicas;
        world.calls().overhear(InitProducerId.API, (packet, request) -> this::onIdentified);
        world.calls().overhear(Produce.API, (packet, request) -> onProduce(request));
        world.calls().overhear(EndTxn.API, (packet, request) -> onEnd(request));
    }

    /** Returns the transaction that a producer is writing in. */
    Transaction openOf(String transactionalId, long producerId, short epoch) {
        var producer = new Producer(producerId, epoch);
        Transaction last = latest.get(producer);
        return last == null || last.askedToEnd ? begin(transactionalId, producer) : last;
    }

    /** For a cluster that has recovered, in which every transaction has had the time to end. */
    void judgeAll() {
        all.forEach(transaction -> transaction.judge(trace));
        Set<Transaction.Place> acknowledged = new LinkedHashSet<>();
        all.forEach(transaction -> acknowledged.addAll(transaction.places));
        for (ReplicaWatch watch : replicas.online()) {
            Ledger ledger = watch.ledger;
            if (!Topic.isInternal(ledger.partition().topic())) {
                ledger.fates().committed().stream()
                        .map(offset -> new Transaction.Place(ledger, offset))
                        .filter(place -> !acknowledged.contains(place))
                        .forEach(place -> trace.report(
                                Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING,
                                ledger.partition(),
                                "The record at " + place
                                        + " was never acknowledged, but a transaction has committed it"));
            }
        }
    }

    private Transaction begin(String transactionalId, Producer producer) {
        var transaction = new Transaction(transactionalId);
        all.add(transaction);
        latest.put(producer, transaction);
        return transaction;
    }

    private void onIdentified(InitProducerId.Response response) {
        if (response.error() == ErrorCode.NONE) {
            highestEpochs.merge(response.producerId(), response.producerEpoch(), (a, b) -> a > b ? a : b);
        }
    }

    private Consumer<Produce.Response> onProduce(Produce.Request request) {
        String id = request.transactionalId();
        if (id == null) {
            return response -> {};
        }
        Map<TopicPartition, LongConsumer> onStored = new LinkedHashMap<>();
        for (Produce.TopicRequest topic : request.topics()) {
            for (Produce.PartitionRequest part : topic.partitions()) {
                var partition = new TopicPartition(topic.name(), part.index());
                Batches.in(part.records()).forEach(batch -> onStored.put(partition, onSent(id, partition, batch)));
            }
        }
        return response -> response.topics()
                .forEach(topic -> topic.partitions().stream()
                        .filter(part -> part.error() == ErrorCode.NONE)
                        .forEach(part -> Objects.requireNonNull(
                                        onStored.get(new TopicPartition(topic.name(), part.index())))
                                .accept(part.baseOffset())));
    }

    private LongConsumer onSent(String id, TopicPartition partition, RecordBatch batch) {
        Transaction transaction =
                openOf(id, batch.header().producerId(), batch.header().producerEpoch());
        int count = batch.recordCount();
        return base -> LongStream.range(base, base + count)
                .forEach(offset -> transaction.places.add(new Transaction.Place(replicas.ledgerOf(partition), offset)));
    }

    private Consumer<EndTxn.Response> onEnd(EndTxn.Request request) {
        var producer = new Producer(request.producerId(), request.producerEpoch());
        Transaction last = latest.get(producer);
        Transaction transaction = last == null ? begin(request.transactionalId(), producer) : last;
        boolean fenced = highestEpochs.getOrDefault(producer.id(), producer.epoch()) > producer.epoch();
        transaction.askedToEnd = true;
        transaction.mayCommit |= request.committed() && !fenced;
        return response -> transaction.toldCommitted |= request.committed() && response.error() == ErrorCode.NONE;
    }
}
