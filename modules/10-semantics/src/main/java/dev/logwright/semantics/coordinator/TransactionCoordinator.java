package dev.logwright.semantics.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.coordination.Credentials;
import dev.logwright.groups.InternalTopic;
import dev.logwright.groups.InternalTopics;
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
import java.util.Map;
import java.util.TreeMap;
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
    private final int self;
    private final Partitions partitions;
    private final Peers peers;
    private final Map<Integer, Shard> shards = new TreeMap<>();
    private Cluster cluster = new Cluster("", -1, List.of(), new TreeMap<>());
    private Timer nextExpiry = () -> {};
    private boolean stopped;

    public TransactionCoordinator(
            Environment environment,
            TransactionSettings settings,
            int self,
            Supplier<Credentials> credentials,
            Partitions partitions) {
        this.environment = environment;
        this.settings = settings;
        this.topic = settings.topic();
        this.self = self;
        this.partitions = partitions;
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
        cluster = next;
        peers.keepOnly(next.brokers());
        Topic made = cluster.topics().get(topic.name());
        for (int index = 0;
                made != null && !stopped && index < made.partitions().size();
                index++) {
            follow(index, made.partitions().get(index));
        }
        return completedFuture(null);
    }

    /** A producer knows nothing of this question. If it cannot be answered, it gets the error that means "send that again". */
    @Override
    public CompletableFuture<Integer> verify(
            String transactionalId, long producerId, short epoch, TopicPartition partition) {
        var producer = new Identity(producerId, epoch);
        return Refusal.answering(
                        () -> peers.verify(
                                topic.coordinatorOf(transactionalId, cluster), transactionalId, producer, partition),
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
        stopped = true;
        nextExpiry.cancel();
        shards.values().forEach(Shard::close);
        shards.clear();
        peers.keepOnly(List.of());
    }

    /** Returns a state that is no older than the leadership of any shard, as the catalog's own may be. */
    Cluster cluster() {
        return cluster;
    }

    Shard shardOf(String id) {
        return topic.homeOf(id, cluster)
                .map(home -> shards.get(home.partition()))
                .orElseThrow(() -> new Refusal(ErrorCode.NOT_COORDINATOR, "another broker coordinates that id"));
    }

    /** Writes the next state, if it is another. What takes no more memory than before always has room. */
    CompletableFuture<Void> store(String id, @Nullable Transaction current, Transaction next) {
        if (next.equals(current)) {
            return completedFuture(null);
        }
        long growth = TransactionStore.sizeOf(id, next) - (current == null ? 0 : TransactionStore.sizeOf(id, current));
        long most = settings.get(TransactionSettings.MAX_BYTES);
        // New ids stop at half, so that those which are known can go on with their transactions.
        if (growth > 0
                && shards.values().stream().mapToLong(Shard::sizeInBytes).sum() + growth
                        > (current == null ? most / 2 : most)) {
            LOG.warn(
                    "Refusing a producer, because transactions would exceed logwright.max.transaction.bytes ({})",
                    most);
            throw new Refusal(ErrorCode.POLICY_VIOLATION, "the coordinator's memory is full");
        }
        return shardOf(id).write(id, next);
    }

    /** A shard never outlives its epoch, even if this broker leads the next: another may have led in between. */
    private void follow(int index, Placement placement) {
        boolean leading = placement.leader() == self;
        Shard shard = shards.get(index);
        if (shard != null && !(leading && shard.epoch() == placement.leaderEpoch())) {
            shard.close();
            shards.remove(index);
        }
        if (leading && !shards.containsKey(index)) {
            var id = new TopicPartition(topic.name(), index);
            shards.put(index, new Shard(environment, partitions, id, placement.leaderEpoch(), peers));
        }
    }

    private void expireLater() {
        long expiry = settings.get(TransactionSettings.ID_EXPIRY_MS);
        nextExpiry = environment.loop().schedule(Math.min(expiry, LONGEST_EXPIRY_INTERVAL_MILLIS), () -> {
            shards.values()
                    .forEach(shard -> shard.forgetIdleSince(environment.clock().wallMillis() - expiry));
            expireLater();
        });
    }
}
