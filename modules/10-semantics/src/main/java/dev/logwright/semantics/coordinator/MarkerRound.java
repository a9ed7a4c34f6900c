package dev.logwright.semantics.coordinator;

import dev.logwright.broker.Futures;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The second phase of one transaction: it goes on asking until every partition has committed its marker. */
final class MarkerRound {
    private static final long RETRY_MILLIS = 100;

    private final EventLoop loop;
    private final Peers peers;
    private final WriteMarkers.Marker marker;
    private final Runnable onDone;
    private final Set<TopicPartition> remaining;
    private boolean abandoned;

    MarkerRound(EventLoop loop, Peers peers, Transaction decided, int coordinatorEpoch, Runnable onDone) {
        this.loop = loop;
        this.peers = peers;
        this.onDone = onDone;
        marker = new WriteMarkers.Marker(
                decided.owner(), decided.status() == Status.PREPARE_COMMIT, coordinatorEpoch, decided.updatedAt());
        remaining = new TreeSet<>(decided.partitions());
        loop.execute(this::send);
    }

    boolean isDone() {
        return remaining.isEmpty();
    }

    void abandon() {
        abandoned = true;
    }

    private void send() {
        if (abandoned) {
            return;
        }
        Cluster cluster = peers.cluster();
        // A partition that has been deleted needs no marker. One that has no leader waits for the next attempt.
        remaining.removeIf(partition -> cluster.placementOf(partition).isEmpty());
        Map<Node, List<WriteMarkers.Target>> byLeader = new LinkedHashMap<>();
        for (TopicPartition partition : remaining) {
            var target = new WriteMarkers.Target(
                    partition, cluster.placementOf(partition).orElseThrow().leaderEpoch());
            cluster.leaderOf(partition)
                    .ifPresent(leader -> byLeader.computeIfAbsent(leader, none -> new ArrayList<>())
                            .add(target));
        }
        loop.when(
                Futures.each(byLeader.entrySet(), each -> peers.writeMarkers(each.getKey(), marker, each.getValue())),
                written -> {
                    written.forEach(partitions -> partitions.forEach(remaining::remove));
                    if (isDone()) {
                        onDone.run();
                    } else {
                        loop.schedule(RETRY_MILLIS, this::send);
                    }
                });
    }
}
