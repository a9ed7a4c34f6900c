package dev.logwright.server;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.StandaloneCatalog;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.PartitionRules;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.broker.partition.Waits;
import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.OffsetForLeaderEpochHandler;
import dev.logwright.runtime.Environment;
import dev.logwright.server.settings.BrokerSettings;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A broker with no ZooKeeper, which leads every partition. It recovers its logs, and only then listens. */
final class Alone implements Mode {
    private final DataDirectory directory;
    private final StandaloneCatalog catalog;
    private final Credentials credentials;
    private boolean started;

    Alone(Environment environment, ServerSettings settings, DataDirectory directory) throws IOException {
        this.directory = directory;
        // There is no other broker, so the secret is one that nobody else knows.
        String secret =
                new UUID(environment.random().nextLong(), environment.random().nextLong()).toString();
        credentials = new Credentials(settings.get(BrokerSettings.BROKER_ID), 0, secret);
        catalog = new StandaloneCatalog(
                environment, directory, settings.get(BrokerSettings.BROKER_ID), Limits.forCatalog(settings));
    }

    @Override
    public Credentials credentials() {
        return credentials;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public PartitionRules rulesFor(
            TopicPartition partition, UUID topicId, Log log, Waits waits, ProducerMemory producers) {
        return PartitionRules.standalone(log, producers);
    }

    @Override
    public List<Handler<?, ?>> handlers(List<Handler<?, ?>> common, Partitions partitions) {
        var all = new ArrayList<>(common);
        all.add(new OffsetForLeaderEpochHandler(partitions));
        return all;
    }

    @Override
    public CompletableFuture<Void> start(Catalog.Listener listener, Supplier<CompletableFuture<Node>> listen) {
        return catalog.start(listener)
                .thenCompose(recovered -> catalog.settle())
                .thenCompose(settled -> listen.get())
                .thenCompose(catalog::register)
                .thenRun(() -> started = true);
    }

    @Override
    public CompletableFuture<Void> handOver() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> stop() {
        return started ? catalog.settle().thenCompose(settled -> directory.close()) : directory.close();
    }
}
