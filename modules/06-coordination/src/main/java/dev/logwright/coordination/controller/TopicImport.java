package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.broker.Futures;
import dev.logwright.broker.catalog.CatalogFile;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Copies a single broker's topics into a cluster that has had no controller yet. */
public final class TopicImport {
    /** What Kafka gives its internal topics by default. */
    private static final int INTERNAL_REPLICAS = 3;

    private final List<List<Op>> groups = new ArrayList<>();

    /** Throws a {@link Refusal} if ZooKeeper could not hold these topics. */
    public TopicImport(CatalogFile file) {
        TopicZnodes.requireListable(file.topics().stream()
                .map(Topic::name)
                .mapToLong(TopicZnodes::listedBytes)
                .sum());
        for (Topic topic : file.topics()) {
            List<List<Integer>> assignment =
                    topic.partitions().stream().map(Placement::replicas).toList();
            TopicZnodes.requireStorable(TopicZnodes.assignedBytes(assignment));
            var plan = new TopicPlan(topic.id(), assignment, Topic.isInternal(topic.name()) ? INTERNAL_REPLICAS : 0);
            groups.add(TopicZnodes.create(topic.name(), plan, topic.settings()));
            for (int index = 0; index < assignment.size(); index++) {
                List<Integer> only = assignment.get(index);
                // Nobody leads yet. The first controller will elect the one replica, once it has admitted its broker.
                var state = new PartitionState(only, null, NO_LEADER, 0, List.of(), only, List.of(), 1);
                groups.add(TopicZnodes.create(new TopicPartition(topic.name(), index), state));
            }
        }
        for (Topic topic : file.deleted()) {
            String tombstone = Json.write(new Tombstone(topic.name(), topic.id()));
            groups.add(List.of(Op.Create.persistent(Layout.tombstone(topic.id()), tombstone)));
        }
    }

    /** Writes whatever an earlier attempt has not. */
    public CompletableFuture<Void> write(ZooKeeper zooKeeper, EventLoop loop) {
        return Futures.each(
                        groups,
                        group -> zooKeeper
                                .read(group.get(0).path())
                                .thenApply(found -> found.isPresent() ? List.<Op>of() : group))
                .thenCompose(missing -> new FencedWriter(zooKeeper, loop, /* epoch= */ 0).write(missing));
    }
}
