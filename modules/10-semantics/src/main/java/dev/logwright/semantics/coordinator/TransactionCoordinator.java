package dev.logwright.semantics.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.coordination.Credentials;
import dev.logwright.groups.InternalTopic;
import dev.logwright.groups.InternalTopics;
import dev.logwright.groups.Shards;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.semantics.partition.Verifier;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.InitProducerId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Coordinates the transactions of every partition of {@code __transaction_state} that this broker leads. Show it each state
 * of the cluster after {@link Partitions} has acted on it.
 */
public final class TransactionCoordinator implements Catalog.Listener, Verifier {
    private static final Logger LOG = LoggerFactory.getLogger(TransactionCoordinator.class);
    private static final long LONGEST_EXPIRY_INTERVAL_MILLIS = 3_600_000;

    private final Environment environment;
    private final TransactionSettings settings;
    private final InternalTopic topic;
    private final Partitions partitions;
    private final Peers peers;
    private final Shards<Shard> shards;
    private Timer nextExpiry = () -> {};

    public TransactionCoordinator(
            Environment environment,
            TransactionSettings settings,
            int self,
            Supplier<Credentials> credentials,
            Partitions partitions) {
        this.environment = environment;
        this.settings = settings;
        this.topic = settings.topic();
        this.partitions = partitions;
        shards = new Shards<>(topic, self, this::openShard);
        peers = new Peers(environment, self, credentials, this::cluster, new PeerRequests(partitions, this::shardOf));
        expireLater();
    }

    public List<Handler<?, ?>> handlers(InternalTopics internal, InternalTopic offsetsTopic) {
        var producers = new ProducerRequests(environment, settings, internal, offsetsTopic, this);
        List<Handler<?, ?>> forProducers = List.of(
                Route.of(InitProducerId.API, producers::init),
                Route.of(AddPartitionsToTxn.API, producers::addPartitions),
                Route.of(AddOffsetsToTxn.API, producers::addOffsets),
                Route.of(EndTxn.API, producers::end));
        return Stream.concat(forProducers.stream(), peers.handlers().stream()).toList();
    }

    @Override
    public CompletableFuture<Void> onChange(Cluster next) {
        peers.keepOnly(next.brokers());
        shards.update(next);
        return completedFuture(null);
    }

    /**
     * Asks for a partition that this broker leads, of whichever broker coordinates the id. The producer knows nothing of
     * this question. So if it cannot be answered, the producer gets an error that means "send that batch again".
     */
    @Override
    public CompletableFuture<Integer> verify(
            String transactionalId, long producerId, short epoch, TopicPartition partition) {
        var producer = new Identity(producerId, epoch);
        return Refusal.answering(
                        () -> peers.verify(
                                topic.coordinatorOf(transactionalId, cluster()), transactionalId, producer, partition),
                        refusal -> new VerifyTransaction.Response(refusal.error(), -1))
                .thenApply(answer -> {
                    ErrorCode error = answer.error();
                    if (error != ErrorCode.NONE) {
                        throw new Refusal(
                                error.isRetriable() ? ErrorCode.NOT_ENOUGH_REPLICAS : error,
                                "the coordinator of producer " + producerId + " answered " + error);
                    }
                    return answer.coordinatorEpoch();
                });
    }

    public void stop() {
        nextExpiry.cancel();
        shards.stop();
        peers.keepOnly(List.of());
    }

    Cluster cluster() {
        return shards.cluster();
    }

    Shard shardOf(String id) {
        return shards.of(id);
    }

    /** Writes an id's next state, unless it is the current one. What takes no more memory than before always has room. */
    CompletableFuture<Void> store(String id, @Nullable Transaction current, Transaction next) {
        if (next.equals(current)) {
            return completedFuture(null);
        }
        long growth = TransactionStore.sizeOf(id, next) - (current == null ? 0 : TransactionStore.sizeOf(id, current));
        long most = settings.get(TransactionSettings.MAX_BYTES);
        // New ids stop at half, so that those which are known can go on with their transactions.
        long limit = current == null ? most / 2 : most;
        if (growth > 0 && shards.sizeInBytes() + growth > limit) {
            LOG.warn(
                    "Refusing a producer, because transactions would exceed logwright.max.transaction.bytes ({})",
                    most);
            throw new Refusal(ErrorCode.POLICY_VIOLATION, "the coordinator's memory is full");
        }
        return shardOf(id).write(id, next);
    }

    private Shard openShard(TopicPartition partition, int leaderEpoch) {
        return new Shard(environment, partitions, partition, leaderEpoch, peers);
    }

    private void expireLater() {
        long expiry = settings.get(TransactionSettings.ID_EXPIRY_MS);
        nextExpiry = environment.loop().schedule(Math.min(expiry, LONGEST_EXPIRY_INTERVAL_MILLIS), () -> {
            shards.all()
                    .forEach(shard -> shard.forgetIdleSince(environment.clock().wallMillis() - expiry));
            expireLater();
        });
    }
}
