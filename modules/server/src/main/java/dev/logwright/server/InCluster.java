package dev.logwright.server;

import static dev.logwright.server.settings.BrokerSettings.BROKER_ID;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.broker.partition.PartitionRules;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.broker.partition.Waits;
import dev.logwright.coordination.ClusterSettings;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.member.ClusterCatalog;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.Replicas;
import dev.logwright.replication.ReplicationRules;
import dev.logwright.runtime.Environment;
import dev.logwright.server.settings.ClusterOptions;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A broker among others. It must listen before it knows anything, because it may be the controller that it is about to
 * ask. Until it has heard, it turns everyone else away, and they try another broker.
 */
final class InCluster implements Mode {
    private final DataDirectory directory;
    private final ClusterCatalog catalog;
    private final Replicas replicas;
    private final boolean handsOver;
    private boolean ready;

    InCluster(
            Environment environment, ServerSettings settings, DataDirectory directory, ZooKeeper.Connector zooKeeper) {
        this.directory = directory;
        int id = settings.get(BROKER_ID);
        var membership = new ClusterSettings(
                id,
                settings.get(ClusterOptions.SESSION_TIMEOUT_MS),
                Limits.forCatalog(settings),
                settings.get(ClusterOptions.AUTO_LEADER_REBALANCE),
                TimeUnit.SECONDS.toMillis(settings.get(ClusterOptions.IMBALANCE_CHECK_SECONDS)));
        var replication = new ReplicationRules(
                settings.get(ClusterOptions.REPLICA_LAG_MS),
                settings.get(ClusterOptions.REPLICA_FETCH_WAIT_MS),
                settings.get(ClusterOptions.REPLICA_FETCH_MAX_BYTES),
                settings.get(ClusterOptions.REPLICA_TIMEOUT_MS));
        catalog = new ClusterCatalog(environment, zooKeeper, directory, membership);
        replicas = new Replicas(environment, id, directory.path(), replication, catalog);
        handsOver = settings.get(ClusterOptions.CONTROLLED_SHUTDOWN);
    }

    @Override
    public Credentials credentials() {
        return catalog.credentials();
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public PartitionRules rulesFor(
            TopicPartition partition, UUID topicId, Log log, Waits waits, ProducerMemory producers) {
        return replicas.rulesFor(partition, topicId, log, waits, producers);
    }

    @Override
    public List<Handler<?, ?>> handlers(List<Handler<?, ?>> common, Partitions partitions) {
        var all = new ArrayList<>(catalog.handlers());
        common.forEach(handler -> all.add(onceReady(handler)));
        replicas.handlers(partitions).forEach(handler -> all.add(onceReady(handler)));
        return all;
    }

    @Override
    public CompletableFuture<Void> start(Catalog.Listener listener, Supplier<CompletableFuture<Node>> listen) {
        Catalog.Listener locating = cluster -> {
            replicas.locate(cluster);
            return listener.onChange(cluster);
        };
        return listen.get()
                .thenCompose(self -> catalog.start(self, locating, replicas))
                .thenRun(() -> ready = true);
    }

    @Override
    public CompletableFuture<Void> handOver() {
        return handsOver ? catalog.handOver() : CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> stop() {
        return catalog.close()
                .thenCompose(left -> replicas.stop())
                .thenCompose(stopped -> directory.close())
                .thenCompose(closed -> catalog.markCleanShutdown());
    }

    private <Q extends Record, R extends Record> Handler<Q, R> onceReady(Handler<Q, R> handler) {
        return new Route<>(handler.api(), handler.mayOverlap(), (request, exchange) -> {
            if (ready) {
                return handler.handle(request, exchange);
            }
            exchange.turnAway();
            return new CompletableFuture<>();
        });
    }
}
