package dev.logwright.server;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.PartitionRules;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.broker.partition.Waits;
import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.Log;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** All that differs between a broker that is {@link Alone} and one that is {@link InCluster}. */
interface Mode {
    Catalog catalog();

    /** What this broker shows to others, and expects of them. */
    Credentials credentials();

    PartitionRules rulesFor(TopicPartition partition, UUID topicId, Log log, Waits waits, ProducerMemory producers);

    /** Returns every handler of the broker, given those that it has in either mode. */
    List<Handler<?, ?>> handlers(List<Handler<?, ?>> common, Partitions partitions);

    /**
     * Completes when clients can be served.
     *
     * @param listen opens the port, and gives this broker as clients are to know it
     */
    CompletableFuture<Void> start(Catalog.Listener listener, Supplier<CompletableFuture<Node>> listen);

    /** Lets other brokers take over what they can, while this one is still serving. */
    CompletableFuture<Void> handOver();

    /** Finishes what is under way, and then closes the data directory. */
    CompletableFuture<Void> stop();
}
